"""Runs a document's own code, and judges the output that is stored in it."""
