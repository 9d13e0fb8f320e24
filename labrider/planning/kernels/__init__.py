"""The inner loops, in the plain Python that numba can compile. See engine.py."""
