"""Predictions from the writer's own text."""
