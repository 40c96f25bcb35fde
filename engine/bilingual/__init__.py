"""Two languages at once: a thin layer over one plain `Assistant` for each."""
