import pytest
from PySide6.QtCore import QProcess, QTimer
from PySide6.QtWidgets import QApplication

from listener import Listener, english_and_spanish, linux
from wordpilot.gui.access import synthesizers
from wordpilot.gui.access.echo import Echo
from wordpilot.gui.access.reader import Reader
from wordpilot.gui.access.synthesizers import Manner
from wordpilot.gui.editor.footer import Footer

pytestmark = linux


@pytest.fixture
def ear(user, tmp_path, monkeypatch):
    return Listener(user, tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("Ctrl+L", "is"),
        ("Ctrl+R", "!-!It is late."),
        ("Ctrl+Shift+R", "is"),
        ("Ctrl+Shift+L", "F1 one, F2 two, F3 three"),
        ("Ctrl+Shift+2", "two"),
        ("Ctrl+Return", "Hello. !-!It is late. Go."),
    ],
)
def test_each_key_reads_its_part(user, ear, keys, words):
    user.start_with("Hello. !-!It is late. Go.|")
    user.place_cursor(15, 13)
    user.wait_for("three")
    user.command(keys)
    assert ear.hear_out() == [words]


def test_the_speak_button_says_every_line_and_leaves_the_text(user, ear):
    user.start_with("I am| cold\n!-!QUIT [[h@loU]]")
    user.click("speakButton")
    assert "--priority=message" in ear.hear("I am cold\n !-!QUIT [ [h@loU]]").options
    assert (user.text, user.editor.hasFocus()) == ("I am| cold\n!-!QUIT [[h@loU]]", True)


def test_a_very_long_text_is_spoken_by_sentences(user, ear):
    ear.speak_slowly()
    user.start_with("First of all. " + "And so |on. " + "And so on. " * 3000)
    user.click("speakButton")
    ear.hear("First of all.")


@pytest.mark.parametrize("voice", ["", ":male2", ":female2", "en:Mine"])
@pytest.mark.parametrize("keys", ["Ctrl+Return", "Ctrl+B", "Ctrl+L", "Ctrl+R", "Ctrl+Shift+R"])
def test_a_notice_is_shown_and_never_has_the_users_voice(user, ear, voice, keys):
    user.choose(voice=voice)
    user.command(keys)
    (notice,) = ear.hear_out()
    assert notice == user.find("hint").text()
    programs = ear.hear(notice).voice
    user.type("Hello")
    user.command("Ctrl+Return")
    assert programs
    assert not set(programs) & set(ear.hear("Hello").voice)


def test_voice_and_rate_are_chosen_from_the_menu_and_tried_at_once(user, ear):
    user.start_with("Good day|")
    for name in ("voices", "rates"):
        user.find(name).aboutToShow.emit()
    user.qtbot.waitUntil(lambda: user.action("voice:") is not None)
    labels = [each.text() for each in user.find("voices").actions()]
    assert (labels[0], labels[-2:]) == ("As the system", ["Woman 3", "English (Great Britain)"])
    user.action("voice::female1").trigger()
    assert ear.hear("Good day").voice == ["--voice-type=female1"]
    user.action("speech_rate:50").trigger()
    ear.hear_out()
    assert {"--voice-type=female1", "--rate=-100"} <= set(ear.calls[-1].options)


@pytest.mark.parametrize(
    ("program", "manner", "wanted", "unwanted"),
    [
        ("spd-say", Manner("es", ":female1"), "--language=es --voice-type=female1", "pitch"),
        ("spd-say", Manner("en-GB", "en:Mine"), "--synthesis-voice=Mine", "voice-type"),
        ("spd-say", Manner("es", "en:Mine"), "--language=es", "Mine"),
        ("espeak-ng", Manner("es", ":female1", 200), "-v es+f1 -s 350", "en"),
        ("espeak-ng", Manner("de-AT", is_program=True), "-v de+f2", "at"),
        ("espeak-ng", Manner("en", ":female1", is_program=True), "-v en+m1", "f1"),
    ],
)
def test_a_voice_goes_with_its_language(monkeypatch, program, manner, wanted, unwanted):
    monkeypatch.setattr(synthesizers.shutil, "which", lambda name: name == program)
    arguments = " ".join(synthesizers.installed().arguments(manner))
    assert (wanted in arguments, unwanted in arguments) == (True, False)


@pytest.fixture
def two_languages(open_window, tmp_path):
    assistant = english_and_spanish(tmp_path)
    user = open_window(lambda model: assistant)
    user.settle()
    return user


def test_each_sentence_is_spoken_in_its_language(two_languages, tmp_path, monkeypatch):
    ear = Listener(two_languages, tmp_path, monkeypatch)
    two_languages.start_with("I am cold. Shut the door. ¿Puedes cerrar la puerta, por favor?|")
    two_languages.command("Ctrl+Return")
    assert ear.hear_out() == ["I am cold. Shut the door.", "¿Puedes cerrar la puerta, por favor?"]
    languages = [each[:13] for call in ear.calls for each in call.options if "language" in each]
    assert languages == ["--language=en", "--language=es"]


def highlighted(user):
    span = user.window.findChild(Reader).span
    return span and user.editor.read(*span)


def test_reading_goes_on_from_the_cursor_with_each_sentence_highlighted(user, ear):
    ear.speak_slowly()
    user.start_with("Not this. 😀 Ask M|r. Lee now. Why?\n\nThe end")
    user.settle()
    plain = user.editor.viewport().grab().toImage()
    user.command("Ctrl+B")
    for sentence in ("Mr. Lee now.", "Why?", "The end"):
        ear.hear(sentence)
        assert highlighted(user) == sentence
        lit = user.editor.viewport().grab().toImage()
        cursor = user.editor.document().find(sentence)
        cursor.setPosition(cursor.selectionStart() + 2)
        spot = user.editor.cursorRect(cursor).bottomLeft()
        assert any(
            lit.pixel(spot.x(), spot.y() - up) != plain.pixel(spot.x(), spot.y() - up)
            for up in (3, 4)
        )
        ear.let_finish()
    user.qtbot.waitUntil(lambda: not highlighted(user))
    assert user.text == "Not this. 😀 Ask M|r. Lee now. Why?\n\nThe end"


def test_reading_pauses_and_goes_on_with_the_same_sentence(user, ear):
    ear.speak_slowly()
    user.start_with("One. Two. Three.|")
    user.command("Ctrl+B")
    ear.hear("One.")
    ear.let_finish()
    ear.hear("Two.")
    assert "Pause" in user.action("readAloud").text()
    user.command("Ctrl+B")
    user.qtbot.waitUntil(lambda: ear.calls[-1].options == ["-C"])
    assert (highlighted(user), user.action("readAloud").text()) == ("Two.", "&Read aloud")
    user.command("Ctrl+B")
    user.qtbot.waitUntil(lambda: ear.texts == ["One.", "Two.", "Two."])


@pytest.mark.parametrize("key", ["Escape", "A", "Left"])
def test_a_key_ends_the_reading(user, ear, key):
    ear.speak_slowly()
    user.start_with("One. Two.|")
    user.command("Ctrl+B")
    ear.hear("One.")
    user.press(key)
    assert (ear.hear_out(), highlighted(user)) == (["One."], None)


def test_the_sentence_that_is_read_comes_into_sight(user, ear):
    ear.speak_slowly()
    user.start_with("Top.\n" + "More.\n" * 200 + "|")
    assert user.editor.verticalScrollBar().value() > 100
    user.command("Ctrl+B")
    assert user.editor.verticalScrollBar().value() == 0


def type_slowly(user, ear, keys):
    """F1 picks, < deletes, and ~ is a pause."""
    for key in keys:
        if key == "~":
            for timer in user.window.findChild(Echo).findChildren(QTimer):
                if timer.isActive():
                    timer.timeout.emit()
        elif name := {"1": "F1", "<": "Backspace", "\n": "Return"}.get(key):
            user.press(name)
        else:
            user.type(key)
        ear.hear_out()
    return ear.texts


@pytest.mark.parametrize(
    ("keys", "sentences"),
    [
        pytest.param("Hi. Go on", ["Hi."], id="space"),
        pytest.param("Hi?~!~ ~", ["Hi?"], id="once"),
        pytest.param("No 1.", ["No one."], id="after-a-pick"),
        pytest.param("Ask Mr.~ Lee!~", ["Ask Mr. Lee!"], id="abbreviation"),
        pytest.param("It is 2.~5.~ ", ["It is 2.5."], id="number"),
        pytest.param("See a.org now", [], id="address"),
        pytest.param("Water\n\nYes.\n", ["Water", "Yes."], id="lines"),
        pytest.param("No.~<<<No.~", ["No.", "No."], id="said-again"),
        pytest.param("Hi. a<", ["Hi."], id="deleting"),
    ],
)
def test_each_sentence_is_spoken_as_it_is_finished(user, ear, keys, sentences):
    user.choose(speaks_sentences=True)
    assert type_slowly(user, ear, keys) == sentences


@pytest.mark.parametrize("sentence", ["Pain is 7.", "Come at 8:30.", "Fetch the Dr."])
def test_a_sentence_that_may_not_be_over_is_not_held_back_in_silence(user, ear, sentence):
    user.choose(speaks_sentences=True)
    notices = []
    user.window.findChild(Footer).said.connect(notices.append)
    assert type_slowly(user, ear, "No.~ ~") == ["No."]
    assert notices == []
    assert type_slowly(user, ear, f"{sentence}~") == ["No."]
    assert notices == ["Not said yet. Enter says it."]
    assert type_slowly(user, ear, "\n") == ["No.", sentence]


def test_words_are_echoed_once_whether_typed_or_picked(user, ear):
    user.choose(echoes_words=True, speaks_picks=True)
    assert type_slowly(user, ear, "I'm well-fed, 1. Go<<<") == ["I'm", "well-fed", "one"]


def test_what_is_pasted_or_redone_is_not_spoken(user, ear):
    user.choose(echoes_words=True, speaks_sentences=True)
    QApplication.clipboard().setText("A private matter. ")
    for keys in ("Ctrl+V", "Ctrl+Z", "Ctrl+Shift+Z"):
        user.command(keys)
        assert ear.hear_out() == []
    assert user.text == "A private matter. |"


def test_nothing_that_comes_by_itself_cuts_the_user_off(user, ear):
    ear.speak_slowly()
    user.choose(speaks_sentences=True, speaks_chips=True, speaks_picks=True)
    user.type("I am cold. ")
    ear.hear("I am cold.")
    user.pick("two")
    user.type("more! ")
    user.press("F6")
    user.settle()
    ear.let_finish()
    ear.hear("two more!")
    assert [call.text for call in ear.calls] == ["I am cold.", "two more!"]


def test_a_chip_that_is_only_reached_is_not_said_in_the_users_voice(user, ear):
    user.choose(speaks_chips=True, speaks_picks=True)
    user.press("F6")
    assert ear.hear("one").voice
    assert "--priority=text" in ear.calls[0].options  # The next one cuts it off.
    user.click("chip2")
    assert not ear.hear("two").voice


def test_nothing_begins_to_be_said_once_the_window_has_ended(user, ear):
    user.choose(speaks_chips=True)
    user.window.end()
    user.press("F6")
    assert user.find("chip1").hasFocus()
    assert not user.window.findChildren(QProcess)
