"""Text in, suggestions and edits out. No Qt, no printing."""

from wordpilot.engine.assistant import Assistant, Suggestion
from wordpilot.engine.errors import WordPilotError

__all__ = ["Assistant", "Suggestion", "WordPilotError"]
