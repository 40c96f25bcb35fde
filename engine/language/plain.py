"""The pack for any language that has none of its own."""

from wordpilot.engine.language.pack import LanguagePack
from wordpilot.engine.text.lists import RESOURCES

PLAIN = LanguagePack(
    tag="und",
    elides=True,
    closing_abbreviations=frozenset({"etc", "ca", "max", "min"}),
    # English swearing turns up in most languages.
    blocked_lists=(RESOURCES / "blocklist.txt", RESOURCES / "look-alikes.txt"),
)
