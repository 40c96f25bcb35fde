"""Turn keys typed in another program into context and edits. It knows no platform."""
