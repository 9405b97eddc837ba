"""What the pages of several commands have in common."""
