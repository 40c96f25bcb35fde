"""The suggestions, as buttons."""
