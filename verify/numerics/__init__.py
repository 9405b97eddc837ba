"""Networks, training and geometry, with the same bits on every CPU.

Everything here obeys the arithmetic contract in docs/reproducibility.md. In short: numpy's
elementwise + - * / and sqrt are safe; `@`, `np.sum`, `np.exp`, `**` and Python's `sum` of floats
are not, and `linear` and `functions` replace them.
"""
