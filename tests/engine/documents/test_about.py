import json

import pytest

from wordpilot.engine.base.errors import DocumentError
from wordpilot.engine.documents import draftfile
from wordpilot.engine.documents.about import About
from wordpilot.engine.documents.draftfile import Snapshot


def test_a_draft_keeps_its_topic_through_later_saves(tmp_path):
    about = About("Dear 😀", (("notes.txt", "one\ntwo"),))
    draftfile.write(path := tmp_path / "draft.json", Snapshot("ab", about=about))
    draftfile.append(path, [(2, 0, "c")], 3, True)
    assert draftfile.read(path) == Snapshot("abc", 3, None, True, about)


@pytest.mark.parametrize(
    "about",
    [None, "text", {"message": 1, "documents": []}, {"message": "", "documents": [["a", 2]]}],
)
def test_a_damaged_topic_is_reported(tmp_path, about):
    state = {"version": 3, "text": "", "cursor": 0, "about": about}
    (path := tmp_path / "draft.json").write_text(json.dumps(state))
    with pytest.raises(DocumentError, match="cannot be read"):
        draftfile.read(path)
