from dataclasses import dataclass

import pytest

from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.draftfile import Snapshot
from wordpilot.engine.documents.shelf import RECENT_COUNT, Shelf


@dataclass
class Claim:
    """Another window holds the draft that is named "open"."""

    path: object

    def take(self):
        return self.path.stem != "open"

    def release(self):
        pass


@pytest.fixture
def shelf(tmp_path):
    for name in ("open", "closed"):
        draftfile.write(tmp_path / f"{name}.json", Snapshot(name))
        (tmp_path / f".{name}.json.{'0' * 32}.part").write_text(f"half {name}")
    return Shelf(tmp_path, Claim)


def test_a_draft_that_a_window_has_opened_since_it_was_listed_is_not_erased(shelf):
    for path in shelf.drafts():
        shelf.erase(path)
    assert [path.stem for path in shelf.drafts()] == ["open"]


def test_erasing_all_takes_the_text_that_a_killed_window_left_half_written(shelf):
    shelf.add_recent(Snapshot("cleared"))
    shelf.erase_all()
    left = [path for path in shelf.folder.rglob("*") if path.is_file()]
    assert sorted(path.name.lstrip(".").split(".")[0] for path in left) == ["open", "open"]


@pytest.mark.parametrize(("first", "later"), [("Dear all. " * 10, "Yes."), ("Yes.", "Hello " * 20)])
def test_long_and_short_texts_do_not_push_each_other_out(shelf, first, later):
    texts = [first] + [f"{later}{number}" for number in range(RECENT_COUNT + 2)]
    for text in texts:
        shelf.add_recent(Snapshot(text))
    kept = {draftfile.read(path).text for path in shelf.recoverable()}
    assert kept == {"closed", first, *texts[-RECENT_COUNT:]}
