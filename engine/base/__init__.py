"""Plumbing that knows nothing of words: errors, files, arrays, progress and child processes."""
