import pytest


@pytest.fixture
def private(user):
    """A window with a word from before private mode, and one from within it."""
    user.type("Open ")
    user.command("F9")
    user.type("plumtrellis")
    return user


def settle(user):
    """Opening the recent drafts waits for every write."""
    user.command("Ctrl+Shift+O")
    user.command("Esc")


def test_it_shows_and_signals(user, qtbot):
    with qtbot.waitSignal(user.window.private.toggled) as toggle:
        user.command("F9")
    assert (toggle.args, user.window.private.may_store) == ([True], False)
    assert user.find("privateBar").isVisible()
    assert "Drafts and learning are paused" in user.find("privateBarText").text()
    user.click("privateBarNo")
    assert (user.window.private.may_store, user.find("privateBar").isVisible()) == (True, False)
    assert not user.action("private").isChecked()


def test_clear_keeps_nothing_and_the_mode_survives_a_restart(private, restart, stored):
    private.click("clear")
    user = restart(private)
    assert (user.window.private.is_on, user.text, "plum" in stored()) == (True, "Open |", False)
    assert user.window.close()


@pytest.mark.parametrize("turned_off", [False, True])
def test_closing_asks_and_stores_nothing(private, stored, turned_off):
    if turned_off:
        private.command("F9")
        private.type(" more")
    private.command("Ctrl+Q", "Cancel")
    assert private.window.isVisible()
    private.command("Ctrl+Q", "Don't save")
    assert (private.window.isVisible(), "plum" in stored()) == (False, False)


def test_the_user_can_choose_to_keep_the_text(private, restart):
    private.command("F9")
    private.click("privateBarYes")
    assert restart(private).text == "Open plumtrellis|"


def test_drafts_resume_after_clear_but_not_for_what_undo_brings_back(private, stored):
    private.command("F9")
    private.click("clear")
    private.type("public")
    settle(private)
    assert ("public" in stored(), "open " in stored()) == (True, True)
    private.control("Z")
    private.control("Z")
    assert "plumtrellis" in private.text
    settle(private)
    assert ("plum" in stored(), private.find("privateBar").isVisible()) == (False, True)


@pytest.mark.parametrize("steps", [("Ctrl+Z", "F9"), ("F9", "Ctrl+Z")])
def test_redo_cannot_bring_private_text_into_the_draft(user, stored, steps):
    user.command("F9")
    user.type("plumtrellis")
    for keys in steps:
        user.command(keys)
    user.redo()
    settle(user)
    assert ("plumtrellis" in user.text, "plum" in stored()) == (True, False)


def test_a_new_text_after_the_mode_gets_drafts_again(private, restart, stored):
    private.command("F9")
    private.command("Ctrl+N", "Don't save")
    private.type("public")
    assert (restart(private).text, "plum" in stored()) == ("public|", False)


def test_a_file_is_saved_but_not_remembered(private, tmp_path, restart, stored):
    private.command("Ctrl+S", tmp_path / "plum.txt")
    private.command("F9")
    restart(private)
    assert ((tmp_path / "plum.txt").read_text(), "plum" in stored()) == ("Open plumtrellis", False)


@pytest.fixture
def other(user, open_window, engine):
    """A second window."""
    return open_window(lambda model: engine)


def test_the_mode_holds_in_every_window_at_once(user, other, stored, qtbot):
    other.command("F9")
    qtbot.waitUntil(user.find("privateBar").isVisible)
    user.type("plumtrellis ")
    settle(user)
    assert (user.action("private").isChecked(), "plum" in stored()) == (True, False)


def test_a_window_that_was_not_used_in_the_mode_leaves_it_with_the_others(user, other, qtbot):
    other.command("F9")
    qtbot.waitUntil(user.find("privateBar").isVisible)
    other.command("F9")
    qtbot.waitUntil(user.find("privateBar").isHidden)


@pytest.mark.parametrize("asked_here", [False, True])
def test_a_private_window_stays_so_when_another_turns_the_mode_off(user, other, stored, asked_here):
    (user if asked_here else other).command("F9")
    user.focus()
    user.type("" if asked_here else "plumtrellis")
    other.command("F9")
    user.focus()
    user.choose(font_size=20)
    user.click("clear")
    user.type("plumcake ")
    settle(user)
    assert (other.window.private.is_on, "plum" in stored()) == (False, False)
    assert "still on in this window" in user.find("privateBarText").text()
    user.command("F9")
    assert not user.window.private.is_on


@pytest.mark.parametrize("content", [None, b"", b"\xffjunk"])
def test_lost_settings_do_not_end_the_mode(user, other, home, restart, content):
    other.command("F9")
    user.focus()
    path = home / "settings.ini"
    path.unlink() if content is None else path.write_bytes(content)
    user.choose(font_size=20)
    assert user.window.private.is_on
    assert restart(user).window.private.is_on


@pytest.mark.parametrize("named", [False, True])
def test_a_file_that_was_saved_in_the_mode_comes_back_as_saved(
    user, tmp_path, restart, stored, named
):
    (path := tmp_path / "letter.txt").write_text("Yours")
    user.command("Ctrl+O", path)
    user.type("Open ")
    user.command("F9")
    user.type("plumtrellis ")
    user.command("Ctrl+S")
    user = restart(user, path if named else None)
    assert (user.editor.toPlainText(), user.notice) == ("Open plumtrellis Yours", "")
    user.command("F9")
    user.type("more")
    settle(user)
    assert "plum" not in stored()
