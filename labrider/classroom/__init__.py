"""Grading a whole class: submissions in, marks and reports out."""
