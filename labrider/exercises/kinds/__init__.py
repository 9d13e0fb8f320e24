"""What a student may be asked to write, and how each is run and measured."""
