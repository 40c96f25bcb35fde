"""The text, and what is drawn on it and round it."""
