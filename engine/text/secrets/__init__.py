"""Find in a text whatever must not be learned: passwords, numbers and addresses."""

from wordpilot.engine.text.scrambled import looks_scrambled, safe_tokens
from wordpilot.engine.text.secrets.passages import GAP, secret_passages, with_gaps, without_secrets
from wordpilot.engine.text.secrets.reach import PARAGRAPH, lines_round

__all__ = [
    "GAP",
    "PARAGRAPH",
    "lines_round",
    "looks_scrambled",
    "safe_tokens",
    "secret_passages",
    "with_gaps",
    "without_secrets",
]
