"""A function that knows a map only through `neighbours`, which counts the cells that it expands."""
