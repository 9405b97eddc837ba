"""A golden as data: built from results or parsed from its file, compared, and rewritten."""
