"""The one account of a run, and the files that hold it."""
