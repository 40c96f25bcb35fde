"""What the fuzz tests share: awkward inputs, and a use of everything that an engine offers."""

import regex
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from wordpilot.engine.assistants.monolingual import Monolingual
from wordpilot.engine.personal.profile import Profile

# Each piece begins, ends or confuses some rule of the tokenizer, of case or of spacing.
PIECES = [
    *("the", "The", "THE", "ferry", "teh", "a", "I", "i", "doesnt", "it's", "Mr.", "U.S.", "iPod"),
    *("café", "cafe\u0301", "ß", "İ", "ǅ", "ς", "Σ", "ﬁ", "ŉ", "ª", "ʼ", "Ⅻ", "²", "\u0345"),
    *("привет", "שלום", "مرحبا", "कि", "ไทย", "한", "\u1112\u1161", "語", "か\u3099", "𝐀", "𠀀"),
    *(
        "😀",
        "👍🏽",
        "👩\u200d💻",
        "🇫🇮",
        "❤\ufe0f",
        "\u0301",
        "\u200d",
        "\u00ad",
        "\u200f",
        "\ufeff",
    ),
    *(
        " ",
        " ",
        " ",
        "\n",
        "\r\n",
        "\t",
        "\u00a0",
        "\u2028",
        "\u2029",
        "\x85",
        "\x1c",
        "\0",
        "\x1b",
    ),
    *"'’-‐‑.,!?:;…\"“”«»()[]/\\@#&_*+=<>$^{%~",
    *("1", "2024", "9:30", "3rd", "www.", "https://", "x.org", ":)", "<s>", "<unk>", "password"),
]
LONE_SURROGATES = ["\ud83d", "\udce9"]  # from a command line, a file name or half of an emoji
_IN_A_WORD = r"[\p{L}\p{M}'’‐‑\u00ad\u200c\u200d-]*"


def texts(pieces=PIECES, most=8):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=most).map(
        "".join
    )


def runs(share):
    """Give a slow test only a share of the profile's examples. Examples share their fixtures."""
    examples = round(share * settings().max_examples)
    return settings(max_examples=examples, suppress_health_check=list(HealthCheck))


def json_values(leaves):
    return st.recursive(
        leaves
        | st.sampled_from([None, True, 0, -1, 3, 2**31, 2**64, 10**400, 0.5, 1e308, "", [], {}])
        | st.sampled_from([float("inf"), float("nan")]),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts(), inner, max_size=2),
        max_leaves=4,
    )


def replace_somewhere(data, value, others):
    """Give a JSON value with one part, at any depth, replaced, renamed or left out."""
    if not (value and isinstance(value, dict | list)) or data.draw(st.integers(0, 9)) == 9:
        return data.draw(others)
    changed = value.copy()
    key = data.draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
    how = data.draw(st.integers(0, 5))
    if how == 5:
        del changed[key]
    elif how == 4 and isinstance(value, dict):
        changed[data.draw(texts(PIECES + LONE_SURROGATES, 4))] = changed.pop(key)
    else:
        changed[key] = replace_somewhere(data, value[key], others)
    return changed


def spoil_bytes(data, content):
    """Mostly leave the bytes alone, since few changes of them get past the outermost parser."""
    if data.draw(st.integers(0, 4)) < 4:
        return content
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.sampled_from([start, start + 1, start + 9, len(content)]))
    nested = st.sampled_from([b"[" * 50_000, b"\x91" * 50_000, b"\xc6\xff\xff\xff\xff"])
    return content[:start] + data.draw(st.binary(max_size=4) | nested) + content[end:]


def fresh(lexicon):
    return Monolingual(Profile(lexicon, None))


def use(assistant, words=()):
    """Type, misspell and learn with `words`. Whatever is offered must be fit to show."""
    words = [word[:20] for word in words]
    line = " ".join(["The ferry", *words])
    typed = [f"{line} {word[:end]}" for word in words for end in (1, 3, 20)]
    for lesson in (f"Ask Zorvane. {line}, and {line}.", ""):
        for text in ["", f"{line} ", f"{line}. T", "a dog-f", "the frery", *typed]:
            for suggestion in assistant.suggest(text, 4):
                assert suggestion.text.encode()
        assistant.doubts(f"{line} frerrys")
        assistant.corrections("The ", "frery")
        assistant.learn(lesson)
    assert assistant.profile.take_notices() == []


def check_pick(before, after, word, result):
    """Only letters that touch the cursor may go, and only `word` and its spaces may come."""
    left, right = regex.search(rf"(?r){_IN_A_WORD}\Z", before)[0], regex.match(_IN_A_WORD, after)[0]
    starts = [before[: len(before) - gone] for gone in range(len(left) + 1)]
    ends = [after[gone:] for gone in range(len(right) + 1)]
    middles = [word, f" {word}", f"{word} ", f" {word} "]
    assert any(result == a + b + c for a in starts for b in middles for c in ends)
