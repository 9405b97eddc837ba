"""The defaults that the API, the command line and its help share."""

SEEDS = 20
TWINS = 100  # the most that a figure gets
DOCUMENT_TWINS = 40  # fewer, since each runs a whole document
TIMEOUT = 600  # seconds, for one run of a document
