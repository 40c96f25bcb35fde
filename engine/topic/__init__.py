"""What the writer is replying to or writing about. It steers suggestions, and is never learned."""
