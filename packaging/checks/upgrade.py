"""Store one of everything with the .deb of commit 3a456f7, upgrade, and find it all again."""

import shutil
from configparser import ConfigParser
from pathlib import Path

from checks import input_method, samples
from checks.debian import Root
from checks.program import Program, expect, keeping_user_data, remembers, soon
from checks.writer import Writer
from installers.places import ROOT

# That release wrote this file, with every setting changed. It chooses the language Suomi, picks
# with Ctrl+1 and without a space, pauses with Scroll Lock, and has private mode on.
_SETTINGS = ROOT / "tests/released/home/settings.ini"
_FINNISH = "Ostamme korvapuustin torilta. Torilla on paljon ihmisiä tänään.\n" * 200
_DRAFT, _CLEARED = "A letter that is not yet saved", "A note that was cleared"
_SNIPPET = "Back in a moment"
_LOG_IN = "eval $(sed -n 's/^Exec=//p' .config/autostart/wordpilot-ibus.desktop)"


def check(earlier: Path, deb: Path, root: Root, writer: Writer) -> None:
    program, screen = writer.program, writer.screen
    install(earlier, root)
    root.install(*input_method.PACKAGES)
    _store_words(writer)
    _store_language(writer)
    _store_drafts(writer)
    shutil.copyfile(_SETTINGS, program.home / "settings.ini")
    _find_words(program)
    with input_method.session(root, screen, "wordpilot ibus"):
        _pick_elsewhere(root, writer, "before the upgrade")
        settings = _settings(program)
        with keeping_user_data(program, "the upgrade"):
            install(deb, root)
        _pick_elsewhere(root, writer, "in the session that was open during the upgrade")
    print("After the upgrade:")
    with input_method.session(root, screen, _LOG_IN):
        _pick_elsewhere(root, writer, "at the next login")
    _find_words(program)
    _find_texts(writer)
    now = _settings(program)
    changed = {name for name, value in settings.items() if now.get(name) != value}
    expect(changed == {"font_size"}, f"of {len(settings)} settings, Ctrl+- alone changed {changed}")


def install(deb: Path, root: Root) -> None:
    """It replaces an installed one, even of the same version."""
    shutil.copyfile(deb, root.folder / "tmp/wordpilot.deb")
    root.install("--reinstall", "/tmp/wordpilot.deb")


def _store_words(writer: Writer) -> None:
    (writer.program.folder / "own.txt").write_text(samples.PLAIN)
    writer.program.output("learn", "own.txt")
    with writer.at_window():
        writer.type("We met Ottoline today. We thanked Ottoline.\nThank you very mu")
        writer.press("shift+F1", "n", "ctrl+m")
        with writer.in_dialog("My words"):
            writer.type("Quenneby\n")
            writer.press("alt+n", "alt+f")
            writer.type(f"brb\n{_SNIPPET}")
            writer.press("alt+s", "Escape")
        writer.press("ctrl+shift+Delete")


def _store_language(writer: Writer) -> None:
    (writer.program.folder / "suomi.txt").write_text(_FINNISH, "utf-8")
    with writer.at_window():
        writer.press("alt+w", "l", "n")
        with writer.in_dialog("New language"):
            writer.type("Suomi\n")
        writer.screen.focus("^WordPilot$")
        writer.press("alt+f")
        writer.answer("Choose your writing", "suomi.txt")
        expect(soon(lambda: _settings(writer.program).get("language")), "a language is trained")
    with writer.at_window():
        writer.press("ctrl+m")
        with writer.in_dialog("My words: Suomi"):
            writer.type("Vihtori\n")
            writer.press("Escape")


def _store_drafts(writer: Writer) -> None:
    with writer.at_window():
        writer.type(_CLEARED)
        writer.press("ctrl+shift+Delete")
        writer.type(_DRAFT)


def _pick_elsewhere(root: Root, writer: Writer, when: str) -> None:
    def pick() -> None:
        writer.type("Ostamme korv")
        writer.press("F1")

    typed = input_method.soon_gives(root, writer.screen, pick, "Ostamme korvapuustin")
    expect(typed, f"the input method offers the trained language {when}")


def _find_words(program: Program) -> None:
    def offered(text: str, *options: str) -> list[str]:
        return program.output("predict", text, *options).splitlines()

    expect(remembers(program), "it knows a name from a file")
    expect("Ottoline" in offered("We met Ott"), "it knows a name that was typed")
    expect("Quenneby" in offered("Quenn"), "it knows an added word")
    expect("much" not in offered("Thank you very mu"), "it leaves out a barred word")
    expect(_SNIPPET in offered("brb"), "it offers the snippet")


def _find_texts(writer: Writer) -> None:
    with writer.at_window():
        writer.type(". Ostamme korv")
        writer.press("ctrl+1")
        writer.type(" Vihtor")
        writer.press("ctrl+1", "ctrl+minus")
        text = writer.saved_as("draft.txt").decode()
        claim = f"the draft is back, with its language, its words and its keys: {text}"
        expect(text == f"{_DRAFT}. Ostamme korvapuustin Vihtori", claim)
        writer.press("ctrl+shift+o")
        with writer.in_dialog("Recent drafts"):
            writer.press("Down", "Return")  # The draft as it was before private mode is first.
        expect(writer.saved_as("recent.txt").decode() == _CLEARED, "the recent draft is back")


def _settings(program: Program) -> dict[str, str]:
    parser = ConfigParser(interpolation=None)
    parser.read(program.home / "settings.ini", "utf-8")
    return {name: value for part in parser.values() for name, value in part.items()}
