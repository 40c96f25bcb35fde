"""Failures that a user can act on."""

# What a program meets when it goes through JSON of another shape than it expects.
JSON_FAULTS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class WordPilotError(Exception):
    """Its message is written for the user: front ends show it as it is."""


class ModelError(WordPilotError):
    """A model cannot be read or written."""


class CorpusError(WordPilotError):
    """Text cannot be read or trained on."""


class ProfileError(WordPilotError):
    """Learned words cannot be read or stored."""


class NeuralError(WordPilotError):
    """The neural model cannot be fetched or used. The n-grams work without it."""


class DocumentError(WordPilotError):
    """The user's file or draft cannot be opened or saved."""


class EncodingError(DocumentError):
    """The text holds a character that its file's encoding lacks."""


class FormattedError(DocumentError):
    """The file is an office document. Its text can be read, but not saved back into it."""


class FormatError(DocumentError):
    """The file is not plain text, though its source could be edited as text."""


def explain(error: Exception) -> str:
    # Another exception's message could quote what was typed.
    known = isinstance(error, WordPilotError)
    return str(error) if known else f"WordPilot could not finish that ({type(error).__name__})."
