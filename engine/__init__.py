"""Text in, suggestions and edits out. No Qt, no printing."""

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.predict.suggestion import Kind, Suggestion

__all__ = ["Assistant", "Kind", "Suggestion", "WordPilotError"]
