"""What the commands do. Each controller owns one subject: its state and its background work."""
