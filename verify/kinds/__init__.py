"""The built-in kinds of experiment, by topic. They register as an outside package would."""
