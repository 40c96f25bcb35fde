"""Suggestions in other applications: a session for any platform, and a front end for each."""
