"""What the senders of messages wrote, without headers, quotations, signatures or attachments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from email import message_from_bytes
from email.message import Message
from functools import cache
from typing import IO

from mailparser_reply import EmailMessage

from wordpilot.engine.base.errors import CorpusError, WordPilotError
from wordpilot.engine.corpus.formats import html
from wordpilot.engine.corpus.reading import ReadingOptions, decode, decoded
from wordpilot.engine.corpus.unpacking import as_file, blocks_of, unpacked
from wordpilot.engine.corpus.wrapping import unwrapped
from wordpilot.engine.documents import charset

MAX_MESSAGE_BYTES = 50_000_000  # Beyond what mail servers carry. The rest of one is not read.
_POSTMARK = re.compile(rb"From \S+ .{0,40}\d\d:\d\d")  # begins each message of a mailbox
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_APPLE_LENGTH = re.compile(rb" *(\d{1,12}) *\r?\n")
# RFC 2045 lets servers pad a soft line break, which Python's decoder then misses.
_PADDED_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")
_LINE_BYTES = 1 << 16
_FLOWING = re.compile(r"^(?!>|-- $)(.*) \n(?![>\n])", re.MULTILINE)
_END = re.compile(
    r"^(?:-- |-{2,} ?(?:Forwarded|Original) message.*|Begin forwarded message:"
    r"|Sent from my \w+(?: \w+)?|Get Outlook for .*)$",
    re.MULTILINE | re.IGNORECASE,
)
_RULE = re.compile(r"^[-_]{4,}.{0,60}\Z", re.MULTILINE)
# "On Monday at 9:05, Ann <ann@example.org> wrote:", in any language.
_ATTRIBUTION = re.compile(r"(?:\d:\d\d|\d{4}|@|\bwrote|\bwrites).*:$")
_ATTRIBUTION_START = re.compile(r"\d{4}.*\d:\d\d")
# The library's Polish pattern takes any line that begins "Do:" for a header.
_LANGUAGES = "en cs da de es fr it ja ko nl sv zh".split()
# Unlike a journey's "From: Leeds / To: York", a header has one of these fields, or many.
_SURE_FIELD = re.compile(r"\w@\w|^\W*(?:Sent|Gesendet|Envoyé|Enviado|Inviato|Verzonden|Skickat)\b")
_FIELD = re.compile(r"^[^:：\n]{1,16}[:：].*", re.MULTILINE)
_LEAST_FIELDS = 4
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_ARMOUR = re.compile(r"^-----BEGIN PGP MESSAGE-----$", re.MULTILINE)
_HEADER_CHARACTERS = 200  # Its patterns take quadratic time in a line's length.


def prose(
    file: IO[bytes], name: str, options: ReadingOptions, *, is_mailbox: bool
) -> Iterator[str]:
    head, file = unpacked(file)
    if (charset.detect(head) or "").startswith(("utf-8-sig", "utf-16", "utf-32")):
        # An editor has saved it again.
        file = as_file(text.encode() for text in decoded(file, name, options))
    elif b"\n" not in head:
        # Lines end as on an old Mac.
        file = as_file(block.replace(b"\r", b"\n") for block in blocks_of(file))
    once = options.notifying_once()
    for number, data in enumerate(_messages(file) if is_mailbox else [_message(file)], start=1):
        label = f"message {number:,} of {name}" if is_mailbox else name
        if len(data) >= MAX_MESSAGE_BYTES:
            options.notify(f"Read only the first {MAX_MESSAGE_BYTES / 1e6:g} MB of {label}.")
        try:
            message = message_from_bytes(_PADDED_BREAK.sub(b"=", data))
            text = _own_words("\n".join(_text(part, label, once) for part in _bodies(message)))
            if _is_encrypted(message) or _ARMOUR.search(text):
                raise CorpusError(f"Cannot read {label}: it is encrypted. Save its text instead.")
            yield unwrapped(text) + "\n\n"
        except (CorpusError, RecursionError) as error:
            if not is_mailbox:
                raise
            is_known = isinstance(error, CorpusError)
            options.notify(str(error) if is_known else f"Skipped {label}: it is damaged.")


def _message(file: IO[bytes]) -> bytes:
    data = b"".join(_up_to(blocks_of(file), MAX_MESSAGE_BYTES))
    length = _APPLE_LENGTH.match(data)
    return data[length.end() :][: int(length[1])] if length else data.lstrip()


def _up_to(blocks: Iterable[bytes], most: int) -> Iterator[bytes]:
    for block in blocks:
        yield block
        if (most := most - len(block)) <= 0:
            return


def _messages(file: IO[bytes]) -> Iterator[bytes]:
    """Python's `mailbox` needs a path, and this may be a pipe or the member of an archive."""
    message = bytearray()
    while line := file.readline(_LINE_BYTES):
        if line.startswith(b"From ") and _POSTMARK.match(line) and message:
            yield bytes(message)
            message.clear()
        if len(message) < MAX_MESSAGE_BYTES:
            message += _ESCAPED_FROM.sub(rb"\1", line) if line.startswith(b">") else line
    yield bytes(message)


def _is_encrypted(message: Message) -> bool:
    is_only_signed = str(message.get_param("smime-type")).lower() == "signed-data"
    return message.get_content_type() in _ENCRYPTED and not is_only_signed


def _bodies(part: Message) -> list[Message]:
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return []
    if part.get_content_type() in ("text/plain", "text/html"):
        # Without `decode`, Python would try the declared charset, and fail on an odd one.
        content = part.get_payload(decode=True)
        return [part] if isinstance(content, bytes) and content.strip() else []
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return []
    inside = [_bodies(each) for each in part.get_payload() if isinstance(each, Message)]
    if part.get_content_subtype() in ("alternative", "related"):
        return next(filter(None, inside), [])
    return [body for bodies in inside for body in bodies]


def _text(part: Message, name: str, options: ReadingOptions) -> str:
    if transfer := part["Content-Transfer-Encoding"]:
        # With a space after its name, Python would leave the text encoded.
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    data = payload if isinstance(payload := part.get_payload(decode=True), bytes) else b""
    options = replace(options, encoding=_declared_encoding(part, data) or options.encoding)
    text = "".join(decode([data], name, options))
    if part.get_content_subtype() == "html":
        return html.prose(text, is_mail=True)
    if str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return _FLOWING.sub(rf"\1{joint}", text)
    return text


def _declared_encoding(part: Message, data: bytes) -> str | None:
    """A label that the bytes belie counts for nothing."""
    try:
        encoding = charset.checked(part.get_content_charset() or "ascii")
        # Mail programs put these labels on the wider encodings.
        encoding = {"iso8859-1": "cp1252", "gb2312": "gb18030"}.get(encoding, encoding)
        data.decode(encoding)
    except (WordPilotError, UnicodeError):
        return None
    return None if encoding == "ascii" else encoding


def _own_words(text: str) -> str:
    """Keep answers that stand between or below the quoted lines too."""
    lines: list[str] = []
    is_quoting = False
    for line in _END.split(text, maxsplit=1)[0].split("\n"):
        if not line.lstrip().startswith(">"):
            lines.append(line.rstrip())
            is_quoting = is_quoting and not lines[-1]
        elif not is_quoting:
            _drop_attribution(lines)
            lines.append("")
            is_quoting = True
    return _above_earlier_message(lines).strip()


def _drop_attribution(lines: list[str]) -> None:
    def ends_with(pattern: re.Pattern[str]) -> bool:
        return bool(lines and len(lines[-1]) < _HEADER_CHARACTERS and pattern.search(lines[-1]))

    while lines and not lines[-1]:
        lines.pop()
    if ends_with(_ATTRIBUTION):
        is_wrapped = not _ATTRIBUTION_START.search(lines.pop())
        if is_wrapped and ends_with(_ATTRIBUTION_START):
            lines.pop()


def _above_earlier_message(lines: list[str]) -> str:
    filled = [number for number, line in enumerate(lines) if line]
    starts = "\n".join(lines[number].lstrip()[:_HEADER_CHARACTERS] for number in filled)
    matches = _earlier_message().finditer(starts) if ":" in starts else ()
    if not (header := next(filter(_is_header, matches), None)):
        return "\n".join(lines)
    first = filled[starts.count("\n", 0, header.end() - len(header[0].lstrip()))]
    return _RULE.sub("", "\n".join(lines[:first]).rstrip())


def _is_header(match: re.Match[str]) -> bool:
    """The library takes any two fields for one, and matches the line after them too."""
    text = match[0].strip()
    fields = _FIELD.findall(text)
    if len(fields) < 2 or text.startswith("-----"):
        return True  # It says that somebody wrote what follows.
    return len(fields) >= _LEAST_FIELDS or any(map(_SURE_FIELD.search, fields))


@cache
def _earlier_message() -> re.Pattern[str]:
    """Matches the start of an earlier message that is not marked as a quotation."""
    pattern: re.Pattern[str] = EmailMessage("", languages=list(_LANGUAGES)).HEADER_REGEX
    return pattern
