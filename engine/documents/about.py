"""What a draft replies to or is about."""

from dataclasses import dataclass
from typing import Any, Self

Documents = tuple[tuple[str, str], ...]  # each one's name and text


@dataclass(frozen=True, slots=True)
class About:
    message: str = ""
    documents: Documents = ()

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        about = cls(fields["message"], tuple((name, text) for name, text in fields["documents"]))
        texts = [about.message, *(part for document in about.documents for part in document)]
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("a topic is text")
        return about

    def __len__(self) -> int:
        return len(self.message) + sum(len(text) for _, text in self.documents)

    def text(self) -> str:
        """The message comes last, which is nearest to the writer's text."""
        return "\n\n".join(filter(None, [*(text for _, text in self.documents), self.message]))
