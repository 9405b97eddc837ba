"""What runs inside a document's own Python, and in every Python that the document starts.

That Python may be as old as 3.8 and have none of our packages. So this package imports only the
standard library and itself, and `boot/sitecustomize.py` loads it under the name `_verify239`.
"""
