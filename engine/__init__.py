"""Text in, suggestions and edits out. No Qt, no printing."""

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.errors import WordPilotError
from wordpilot.engine.ranking import Suggestion

__all__ = ["Assistant", "Suggestion", "WordPilotError"]
