"""The icon, the style sheet and the blocklist."""
