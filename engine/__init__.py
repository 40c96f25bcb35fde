"""Text in, suggestions and edits out. No Qt, no printing."""

from wordpilot.engine.assistant import Assistant
from wordpilot.engine.base.errors import WordPilotError
from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.proofread.finding import Fault, Finding

__all__ = ["Assistant", "Fault", "Finding", "Kind", "Suggestion", "WordPilotError"]
