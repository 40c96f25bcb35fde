"""Check finished text."""
