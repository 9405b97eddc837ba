"""One file per kind. `kind: accuracy` in a config is the class Accuracy in accuracy.py."""
