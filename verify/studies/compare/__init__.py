"""Is this output, which somebody else printed, right? Reading it, judging it, explaining it."""
