"""The steps of packaging/check.py."""
