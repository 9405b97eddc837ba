"""A folder for each command, with its study, its page and its words."""
