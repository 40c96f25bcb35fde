"""Words, context, case and edits."""
