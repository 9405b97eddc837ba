"""From settings to tables: what an experiment is, what it works with, and the kinds that exist."""
