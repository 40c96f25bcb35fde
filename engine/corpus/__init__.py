"""Reading text in bulk."""
