"""The rules of the hospital, and the record of what happened under them."""
