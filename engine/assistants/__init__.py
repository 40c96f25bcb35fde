"""What stands behind `Assistant`: one language, or a thin layer over two."""
