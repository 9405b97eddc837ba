"""Reads any document as cells of code, each with the spans of the file that hold its output."""
