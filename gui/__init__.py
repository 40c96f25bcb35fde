"""The window and its worker thread."""
