"""Reruns lecture 239 from YAML, bit for bit, and checks what it says."""

__version__ = "0.1.0"
