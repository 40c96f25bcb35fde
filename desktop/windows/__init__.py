"""Suggestions in other programs on Windows. Modules that do not assert the platform run on any."""
