import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from wordpilot.gui.widgets.theme import COLOURS

Modifier = Qt.KeyboardModifier
NINE = "one two three four five six seven eight nine".split()


def test_the_dialog_works_by_keyboard_and_its_choices_last(user, restart):
    user.command("Ctrl+,")
    for keys in ("Alt+S", "Up", "Up", "Alt+G", "Alt+N", "Up", "Esc"):
        user.command(keys)
    assert user.editor.font().pointSize() == 16
    user = restart(user)
    assert (user.editor.font().pointSize(), user.find("chip4").isVisible()) == (16, True)
    user.command("Ctrl+,")
    user.command("Alt+D", "Restore")
    assert (user.editor.font().pointSize(), user.find("chip4").isVisible()) == (14, False)


def test_two_windows_keep_each_others_choices(user, open_window, engine, restart):
    second = open_window(lambda model: engine)
    user.choose(theme="dark")
    second.choose(font_size=30)
    settings = restart(user).window.settings
    assert (settings.theme, settings.font_size) == ("dark", 30)


def test_a_window_follows_anothers_choices_but_keeps_its_own_shape(user, open_window, engine):
    other = open_window(lambda model: engine)
    user.command("Ctrl+,")
    other.choose(compact=True, font_size=30)
    user.qtbot.waitUntil(lambda: user.editor.font().pointSize() == 30)
    assert (user.find("font_size").value(), user.action("compact").isChecked()) == (30, False)


def test_a_bad_value_gives_the_default(open_window, engine, home):
    home.mkdir()
    (home / "settings.ini").write_text(
        "[General]\nchip_count=40\ntheme=%\nfont_size=big\nscans=1\n"
    )
    settings = open_window(lambda model: engine).window.settings
    assert (settings.chip_count, settings.theme, settings.font_size) == (3, "system", 14)
    assert settings.scans is False


def test_damaged_settings_are_reported_and_kept(open_window, engine, home):
    home.mkdir()
    (home / "settings.ini").write_bytes(b"\xff\x00junk")
    assert "damaged" in open_window(lambda model: engine).notice
    assert (home / "settings.damaged").read_bytes() == b"\xff\x00junk"


def luminance(colour):
    parts = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()
    ]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05


@pytest.mark.parametrize(
    ("theme", "ratio"), [("light", 4.5), ("cream", 4.5), ("dark", 4.5), ("contrast", 7)]
)
def test_each_theme_is_painted_and_meets_wcag_contrast(user, theme, ratio):
    user.choose(theme=theme)
    colours = COLOURS[theme]
    assert user.window.grab().toImage().pixelColor(2, 200).name() == colours["window"]
    inks, papers = (
        ("text", "muted", "accent", "alarm", "help"),
        ("window", "surface", "tint", "notice", "private", "help_tint"),
    )
    for pair in [("on_accent", "accent"), *((ink, paper) for ink in inks for paper in papers)]:
        dark, light = sorted(luminance(colours[name]) for name in pair)
        assert light / dark >= ratio, pair


def test_line_spacing_moves_lines_apart_and_clicks_still_land(user):
    user.start_with("|" + "word " * 60 + "\nnext")

    def tops():
        found = []
        for position in range(0, 305, 5):
            user.place_cursor(position + (position == 300))
            found.append(user.editor.cursorRect().top())
        found = sorted(set(found))
        return [top - found[0] for top in found]

    single = tops()
    user.choose(line_spacing=200)
    assert tops() == pytest.approx([2 * top for top in single], abs=len(single))
    user.place_cursor(20)
    caret = user.editor.cursorRect()
    below = QPoint(caret.left(), caret.bottom() + 3)
    user.qtbot.mouseClick(user.editor.viewport(), Qt.MouseButton.LeftButton, pos=below)
    assert user.editor.textCursor().position() == 20
    user.choose(line_spacing=100)
    assert tops() == single


@pytest.mark.parametrize(
    ("choices", "key", "modifiers", "result"),
    [
        ({"chip_count": 9}, "9", Modifier.AltModifier, "nine |"),
        ({"chip_count": 1}, "F2", Modifier.NoModifier, "|"),
        ({"pick_keys": "alt"}, "F1", Modifier.NoModifier, "|"),
        ({"pick_keys": "control"}, "2", Modifier.ControlModifier, "two |"),
        ({"pick_keys": "keypad"}, "3", Modifier.KeypadModifier, "three |"),
        ({"pick_keys": "keypad"}, "3", Modifier.NoModifier, "3|"),
        ({"pick_keys": "digits"}, "3", Modifier.NoModifier, "three |"),
        ({"pick_keys": "digits"}, "3", Modifier.KeypadModifier, "3|"),
        ({"pick_keys": "digits"}, "4", Modifier.NoModifier, "4|"),
        ({"tab_picks": False}, "Tab", Modifier.NoModifier, "\t|"),
        ({"adds_spaces": False}, "F1", Modifier.NoModifier, "one|"),
    ],
)
def test_what_a_key_does_under_a_setting(user, engine, choices, key, modifiers, result):
    engine.words = NINE
    user.choose(**choices)
    user.qtbot.waitUntil(lambda: all(user.window.chips.suggestions))
    user.press(key, modifiers)
    assert user.text == result


def test_without_automatic_spacing_an_ending_can_follow_a_pick(user):
    user.choose(adds_spaces=False)
    user.pick("one")
    user.type("s")
    assert user.text == "ones|"


def test_the_chips_can_wait_for_letters(user):
    user.choose(letters_to_wait=2)
    user.type("t")
    assert user.chips == ["", "", ""]
    user.type("w")
    user.wait_for("two")


def area(user, widget, rect=None):
    rect = rect or widget.rect()
    return QRect(widget.mapTo(user.window, rect.topLeft()), rect.size())


@pytest.mark.parametrize("lines", [0, 60])
def test_chips_beside_the_cursor_are_near_it_and_keep_still_in_a_word(user, lines):
    user.choose(chip_place="cursor")
    user.start_with("\n" * lines + "It is |")
    user.wait_for("one")
    QApplication.processEvents()
    row = area(user, user.window.chips)
    caret = area(user, user.editor.viewport(), user.editor.cursorRect())
    assert not row.intersects(caret)
    assert row.adjusted(-20, -20, 20, 20).intersects(caret)
    assert area(user, user.editor).contains(row)
    user.type("tw")
    user.settle()
    assert area(user, user.window.chips) == row
    user.click("chip2")
    assert user.text.endswith("It is two |")


@pytest.mark.parametrize("count", [1, 3, 9])
def test_a_small_window_shows_every_control_whole(user, count):
    user.choose(chip_count=count, compact=True)
    user.window.resize(420, 100)
    user.settle()
    names = ["editor", "wordCount", "clear", "copyAll", *(f"chip{n + 1}" for n in range(count))]
    areas = [area(user, user.find(name)) for name in names]
    assert all(user.window.rect().contains(each) and each.width() > 40 for each in areas)
    assert not any(a.intersects(b) for n, a in enumerate(areas) for b in areas[:n])
    assert user.window.height() < 384  # a laptop's screen at 200%


def test_a_long_message_is_not_cut_off_in_a_narrow_window(user):
    user.window.resize(420, 100)
    user.window.notice.offer("Something went wrong. " * 6, "Put it right", print)
    user.settle()
    label = user.find("notice")
    assert label.height() >= label.heightForWidth(label.width())
