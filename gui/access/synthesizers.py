"""The systems' speech programs, and how each is told of a language, a voice and a rate.

Each reads its text from standard input: other users can see a command line.
"""

import math
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from textwrap import wrap
from typing import ClassVar, NamedTuple

_WORDS_A_MINUTE = 175
# spd-say takes each line as one message, and cuts a long one even inside a character.
_LINE_CHARACTERS = 1000
_LISTING_SECONDS = 20


class Speaker(NamedTuple):
    """A voice that can be chosen."""

    name: str
    label: str
    language: str = ""  # none, if it speaks any

    @property
    def stored(self) -> str:
        return f"{self.language}:{self.name}"


@dataclass(frozen=True, slots=True)
class Manner:
    language: str = ""  # a BCP 47 tag; the system's, if empty
    voice: str = ""  # the user's, as a Speaker is stored
    rate: int = 100  # per cent
    is_program: bool = False  # whether to use any voice but the user's
    is_message: bool = False  # whether it is said to someone else

    @property
    def name(self) -> str:
        """Name the user's voice, unless it is one for another language."""
        language, _, name = self.voice.partition(":")
        return name if language in ("", primary(self.language)) else ""

    @property
    def words_a_minute(self) -> str:
        return str(_WORDS_A_MINUTE * self.rate // 100)


def primary(tag: str) -> str:
    return re.split("[-_]", tag)[0].lower()


class Synthesizer:
    program: str
    silence: tuple[str, ...] = ()  # for one whose server speaks on after the program has gone

    def arguments(self, manner: Manner) -> list[str]:
        raise NotImplementedError

    def speakers(self) -> list[Speaker]:
        """The first call may take seconds."""
        raise NotImplementedError

    def script(self, text: str) -> bytes:
        # Double brackets enclose commands for say and espeak-ng, and !-! begins one for spd-say.
        text = re.sub(r"\[(?=\[)", "[ ", re.sub(r"[\x00-\x08\x0e-\x1f]", " ", text))
        lines = (line for each in text.splitlines() for line in wrap(each, _LINE_CHARACTERS))
        return "".join(f" {line}\n" for line in lines).encode(errors="replace")


class _Espeak(Synthesizer):
    program = "espeak-ng"
    # Speech Dispatcher's kinds of voice, with the variants that it takes them for.
    _KINDS: ClassVar = {
        "male1": ("Man 1", "m1"),
        "male2": ("Man 2", "m2"),
        "male3": ("Man 3", "m3"),
        "female1": ("Woman 1", "f1"),
        "female2": ("Woman 2", "f2"),
        "female3": ("Woman 3", "f3"),
    }

    def arguments(self, manner: Manner) -> list[str]:
        _, variant = self._KINDS.get(self._kind(manner), ("", ""))
        # For a region that has no voice of its own, the variant is ignored.
        tag = manner.language.lower()
        language = tag if tag in ("en-us", "pt-br") else primary(tag) or "en"
        voice = language + f"+{variant}" * bool(variant)
        return ["--stdin", "-b", "1", "-v", voice, "-s", manner.words_a_minute]

    def speakers(self) -> list[Speaker]:
        return [Speaker(name, label) for name, (label, _) in self._KINDS.items()]

    def _kind(self, manner: Manner) -> str:
        if manner.is_program:
            return "male1" if "female" in manner.voice else "female2"
        return manner.name


class _Dispatcher(_Espeak):
    program = "spd-say"
    # In 0.11, --stop is refused, and -S crashes a server that has not yet spoken.
    silence = ("-C",)

    def arguments(self, manner: Manner) -> list[str]:
        # Its scale runs from half the usual speed, at -100, to about two and a half times.
        rate = (manner.rate - 100) * (2 if manner.rate < 100 else 0.6)
        arguments = ["--pipe-mode", "--wait", "--application-name=WordPilot", f"--rate={rate:.0f}"]
        # Newer speech of any program cuts off "text", but waits for a "message".
        arguments.append(f"--priority={'message' if manner.is_message else 'text'}")
        if manner.language:
            arguments.append(f"--language={manner.language}")
        if kind := self._kind(manner):
            arguments.append(
                f"--{'voice-type' if kind in self._KINDS else 'synthesis-voice'}={kind}"
            )
        # A synthesizer that has one voice ignores the kind.
        return arguments + ["--pitch=30"] * manner.is_program

    def speakers(self) -> list[Speaker]:
        listing = _output(self.program, "--list-synthesis-voices")
        # eSpeak lists a hundred variants of each voice, for which the kinds stand.
        rows = re.findall(r"(?m)^ *([^+\n]+?) {2,}([a-z]{2,3})(?:-\S+)? +\S+ *$", listing)
        return super().speakers() + [Speaker(name, name, language) for name, language in rows]


class _Say(Synthesizer):
    program = "say"

    def arguments(self, manner: Manner) -> list[str]:
        language, name = primary(manner.language), manner.name
        fitting = []
        if language not in ("", "en"):
            fitting = [each.name for each in self.speakers() if each.language == language]
        name = name or next(iter(fitting), "")
        if manner.is_program:
            name = next(each for each in (*fitting, "Kathy", "Fred") if each != name)
        return ["-r", manner.words_a_minute] + ["-v", name] * bool(name)

    def speakers(self) -> list[Speaker]:
        rows = re.findall(r"(?m)^(.+?) +([a-z]{2,3})[_-]\w+ +#", _output(self.program, "-v", "?"))
        return [Speaker(name, name, language) for name, language in rows]


class _Sapi(Synthesizer):
    program = "powershell"
    _BEGIN = (
        "Add-Type -AssemblyName System.Speech; "
        "[Console]::InputEncoding = [Console]::OutputEncoding = [Text.Encoding]::UTF8; "
        "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
        "$all = @($s.GetInstalledVoices() | Where-Object Enabled | ForEach-Object VoiceInfo); "
    )

    def arguments(self, manner: Manner) -> list[str]:
        # Nothing that could end a quotation goes into the script.
        language, name = (
            re.sub(r"[^\w ().-]", "?", each) for each in (primary(manner.language), manner.name)
        )
        script = (
            f"$fit = @($all | Where-Object {{ $_.Culture.Name -like '{language}-*' }}); "
            f"$v = (@($all | Where-Object Name -like '{name}') + "
            "@($fit | Where-Object Name -eq $s.Voice.Name) + $fit + $s.Voice)[0]; "
        )
        if manner.is_program:
            script += "$v = @($fit + $all | Where-Object Name -ne $v.Name)[0]; if (!$v) { exit }; "
        rate = round(10 * math.log(manner.rate / 100, 3))
        script += f"$s.SelectVoice($v.Name); $s.Rate = {rate}; $s.Speak([Console]::In.ReadToEnd())"
        return ["-NoProfile", "-Command", self._BEGIN + script]

    def speakers(self) -> list[Speaker]:
        script = "$all | ForEach-Object { $_.Culture.TwoLetterISOLanguageName + ' ' + $_.Name }"
        listing = _output(self.program, "-NoProfile", "-Command", self._BEGIN + script)
        rows = re.findall(r"(?m)^\W*(\w+) (.+)$", listing)
        return [Speaker(name, name, language) for language, name in rows]


_SYNTHESIZERS: dict[str, tuple[Synthesizer, ...]] = {"darwin": (_Say(),), "win32": (_Sapi(),)}
INSTALL = {"darwin": "the say command", "win32": "Windows PowerShell"}.get(
    sys.platform, "speech-dispatcher and espeak-ng"
)


def installed() -> Synthesizer | None:
    choices = _SYNTHESIZERS.get(sys.platform, (_Dispatcher(), _Espeak()))
    return next((each for each in choices if shutil.which(each.program)), None)


def _output(program: str, *arguments: str) -> str:
    try:
        return _listing(shutil.which(program) or program, *arguments)
    except (OSError, subprocess.SubprocessError):
        return ""


@cache
def _listing(*command: str) -> str:
    return subprocess.check_output(
        command,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        errors="replace",
        timeout=_LISTING_SECONDS,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
