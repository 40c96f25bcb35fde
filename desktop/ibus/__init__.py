"""Suggestions in other applications, through IBus. No Qt."""
