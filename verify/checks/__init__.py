"""The three questions: did anything change, do we get the printed figures, are the claims true."""
