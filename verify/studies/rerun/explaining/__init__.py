"""From a figure to its cause, and to the sentences that quote it."""
