from wordpilot.gui.editor.spacing import align_by_direction


def test_the_grey_phrase_stands_to_the_left_of_the_cursor(user, engine):
    align_by_direction(user.find("editor"))
    user.start_with("أريد أن |")
    user.settle()
    engine.phrase = ["أذهب", "إلى", "السوق"]
    user.compose("", "أ")
    box = user.find("phraseBox")
    user.qtbot.waitUntil(box.isVisible)
    caret = user.find("editor").cursorRect()
    assert 0 < box.geometry().left() < box.geometry().right() < caret.left()
    assert box.geometry().top() == caret.top()
