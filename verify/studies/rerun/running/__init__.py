"""Runs a document's code in a copy of its project, where it can harm nothing."""
