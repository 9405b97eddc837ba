"""Blocks and the formats that print them. Nothing here knows what a result means."""
