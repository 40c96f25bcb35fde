"""The `wordpilot` command."""
