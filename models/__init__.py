"""The bundled tables and their model card."""
