"""How many robots are enough: each size of fleet, on the same random days."""
