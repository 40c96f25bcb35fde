"""The saved messages as keys, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from wordpilot.engine.personal.messages import Message
from wordpilot.gui.access.key import Key, Panel
from wordpilot.gui.settings import Settings
from wordpilot.gui.widgets.theme import set_state

_ROWS, _COLUMNS = 4, 2
_PLACES = _ROWS * _COLUMNS
_LONGEST_LABEL = 120


class MessageKeys(Panel):
    """Each group begins a page. So a message keeps its key when others are added."""

    def __init__(
        self, choose: Callable[[str], object], keep: Callable[[], object], settings: Settings
    ) -> None:
        self._keys = [
            Key(f"message{n + 1}", "", partial(self._choose, n), 5) for n in range(_PLACES)
        ]
        self._turners = [
            Key("more", "", partial(self._turn, 1), 3),
            Key("nextGroup", "", self._go_to_next_group, 3),
            Key("earlier", "", partial(self._turn, -1), 3),
        ]
        side = [*self._turners, Key("keep", "Keep the text", keep, 3)]
        rows = [[*self._keys[n * _COLUMNS :][:_COLUMNS], side[n]] for n in range(_ROWS)]
        super().__init__(rows, settings)
        for key in side:
            set_state(key, "command", True)
        for key in (*self._keys, self._turners[1]):
            key.may_shorten = True
        self._chosen = choose
        self._pages: list[tuple[str, list[str]]] = []  # each one's group and texts
        self._page = 0

    def fill(self, messages: Sequence[Message]) -> None:
        groups: dict[str, list[str]] = {}
        for message in messages:
            group = (message.group or "My messages") if message.is_kept else "Often written"
            groups.setdefault(group, []).append(message.text)
        self._pages = [
            (group, texts[start : start + _PLACES])
            for group, texts in groups.items()
            for start in range(0, len(texts), _PLACES)
        ] or [("", [])]
        self._show(0)

    def _choose(self, place: int) -> None:
        self._chosen(self._pages[self._page][1][place])

    def _turn(self, pages: int) -> None:
        self._show((self._page + pages) % len(self._pages))

    def _go_to_next_group(self) -> None:
        self._show(self._next_group())

    def _next_group(self) -> int:
        group, later = self._pages[self._page][0], range(self._page, len(self._pages))
        return next((page for page in later if self._pages[page][0] != group), 0)

    def _show(self, page: int) -> None:
        self._page = page
        group, texts = self._pages[page]
        for key, text in zip(self._keys, texts + [""] * _PLACES, strict=False):
            key.set_label(text[:_LONGEST_LABEL])
        more, next_group, earlier = self._turners
        following, has_pages = self._pages[self._next_group()][0], len(self._pages) > 1
        more.set_label("Next page" * has_pages)
        next_group.set_label(f"→ {following}" * (following != group), f"Go to {following}")
        earlier.set_label("Page before" * has_pages)
