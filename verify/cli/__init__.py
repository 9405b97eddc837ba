"""The command line: parse, call, print, set the exit status."""

INTERRUPTED = 130  # the exit status after Ctrl-C
