"""The inner loops: plain Python that numba turns into machine code.

Inside a kernel an array is a bare pointer. `a[i]` and `a[i:]` work, nothing checks bounds, and
sizes travel as arguments, so the modules one level up settle every shape before they call.
"""
