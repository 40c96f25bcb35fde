"""Small parts that know nothing of the text or the suggestions."""
