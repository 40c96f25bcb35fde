"""The size of paper that the user's country has."""

from PySide6.QtCore import QLocale

# From Unicode's CLDR.
_LETTER_PAPER = frozenset("BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split())


def uses_a4() -> bool:
    """Otherwise it is US Letter."""
    return QLocale.territoryToCode(QLocale.system().territory()) not in _LETTER_PAPER
