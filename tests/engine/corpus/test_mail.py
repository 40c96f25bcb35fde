import gzip

import pytest
from documents import mailbox, message, read

from wordpilot.engine.corpus.formats import mail

OUTLOOK = "From: Bo <bo@example.org>\nSent: 2 March 2026 09:05\nTo: Ada\nSubject: Tea\n\nTheirs."


@pytest.fixture
def lines(tmp_path):
    def saved(content):
        (tmp_path / "Sent").write_bytes(bytes(content))
        found, notices = read(tmp_path / "Sent")
        assert notices == []
        return found

    return saved


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Yes.\nSoon.\n\nOn 2 Mar 2026, at 09:05, Bo wrote:\n\n> Theirs.", id="top"),
        pytest.param("Bo wrote:\n> Theirs?\nYes.\n\n>> Older.\n> When?\n\nSoon.", id="inline"),
        pytest.param(
            "Yes.\nSoon.\nOn Mon, Mar 2, 2026 at 9:05 AM Bo <\nbo@example.org> wrote:\n> Theirs.",
            id="wrapped-attribution",
        ),
        pytest.param("Yes.\nSoon.\n\nma 2.3.2026 klo 9.05 Bo kirjoitti:\n> Heidän.", id="finnish"),
        pytest.param(f"Yes.\nSoon.\n\n{'_' * 32}\n{OUTLOOK}", id="outlook"),
        pytest.param("Yes.\nSoon.\n\nVon: Bo\nGesendet: Montag\nAn: Ada\n\nIhres.", id="german"),
        pytest.param("Yes.\nSoon.\n---------- Forwarded message ---------\nTheirs.", id="forward"),
        pytest.param("Yes.\nSoon.\n\nBegin forwarded message:\n\nTheirs.", id="apple-forward"),
        pytest.param("Yes.\nSoon.\n-- \nAda, Harbour Office", id="signature"),
    ],
)
def test_only_the_senders_words_are_read(lines, text):
    assert lines(message(text)) == ["Yes.", "Soon."]


def test_words_that_only_look_like_a_quotation_stay(lines):
    text = ["Thanks,", "On Monday I wrote a list:", "- tea", "To: whoever finds it", "Ada"]
    assert lines(message("\n".join(text))) == text


@pytest.mark.parametrize(
    "quotation",
    [
        '<div class="gmail_quote"><div>On Monday Bo wrote:</div>Theirs.</div>',
        '<div>On 2 Mar 2026, Bo wrote:</div><blockquote type="cite">Theirs.</blockquote>',
        "<hr>" + "".join(f"<div>{line}</div>" for line in OUTLOOK.split("\n")),
    ],
)
def test_a_message_in_html_loses_its_quotation(lines, quotation):
    assert lines(message(f"<p>Caf&eacute; at ten.</p>{quotation}", subtype="html")) == [
        "Café at ten."
    ]


def test_one_of_the_alternatives_is_read_and_no_attachment(lines):
    letter = message("Mine.")
    letter.add_alternative("<p>Mine.</p>", subtype="html")
    letter.add_attachment("Attached.", filename="notes.txt")
    letter.add_attachment(message("Forwarded."), disposition="inline")
    assert lines(letter) == ["Mine."]


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
def test_each_message_of_a_mailbox_has_its_own_encoding(lines, transfer):
    texts = {"iso-8859-2": "Wałęsa", "koi8-r": "Привет", "utf-8": "From here, café"}
    letters = (message(text, charset=name, cte=transfer) for name, text in texts.items())
    assert lines(gzip.compress(mailbox(*letters))) == list(texts.values())


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b" \n"])
def test_line_ends_do_not_matter(lines, line_end):
    text = "Crème brûlée " * 9 + "again."
    content = mailbox(*[message(text, cte="quoted-printable")] * 2)
    assert lines(content.replace(b"\n", line_end).replace(b"\n \n", b"\n\n")) == [text] * 2


def test_wrapped_lines_are_joined(lines):
    start = "The ferry was late again on Monday, so we had to wait for"
    assert lines(message(f"{start}\nan hour.")) == [f"{start} an hour."]
    assert lines(message("Ask \nAda.", params={"format": "flowed"})) == ["Ask Ada."]


def test_a_huge_message_is_cut_and_named_and_the_next_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(mail, "MAX_MESSAGE_BYTES", 2000)
    large = message("First.")
    large.add_attachment(bytes(9000), maintype="image", subtype="png")
    (tmp_path / "Sent").write_bytes(mailbox(large, message("Second.")))
    found, (notice,) = read(tmp_path / "Sent")
    assert (found, "message 1 of" in notice) == (["First.", "Second."], True)


@pytest.mark.parametrize(
    "fields", [["From: Leeds", "To: York"], ["From: Leeds", "To: York", "Date: 2 May 2026, 9:05"]]
)
def test_a_journey_is_no_header_but_the_header_below_it_is(lines, fields):
    text = ["My ticket:", *fields, "Write to ada@example.org.", "Bye."]
    assert lines(message("\n".join([*text, OUTLOOK]))) == text


@pytest.mark.parametrize(
    "header", ["From: bo@example.org\nTo: Ada", "From: Bo\nDate: May\nTo: Ada\nSubject: Tea"]
)
def test_a_header_is_known_by_an_address_or_by_its_many_fields(lines, header):
    assert lines(message(f"Mine.\n\n{header}\n\nTheirs.")) == ["Mine."]


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(
            'Yes.<blockquote style="margin:0 0 0 40px;border:none">Soon.</blockquote>'
            '<blockquote style="border:none;border-left:solid">Theirs.</blockquote>'
            '<blockquote type="cite" style="border:none">Theirs.</blockquote>',
            id="indent",
        ),
        pytest.param(
            'Yes.<br><span class="gmail_signature_prefix">-- </span><p class="gmail_signature">Ada'
            '</p><div class="gmail_quote"><div class="gmail_attr">Bo kirjoitti</div>'
            '<blockquote class="gmail_quote">Theirs?</blockquote><div>Soon.</div></div>',
            id="answer-inside-the-quotation",
        ),
        pytest.param(
            'Yes.<div class="gmail_quote"><div class="gmail_attr">---- Weitergeleitet ----</div>'
            "Theirs.<blockquote>Older.</blockquote></div>Soon.",
            id="forward-with-a-quotation",
        ),
        pytest.param(
            '<p>Yes.<p><![if !supportLists]><span style="mso-list:Ignore">o </span><![endif]>Soon.',
            id="outlook-bullet",
        ),
    ],
)
def test_a_message_in_html_keeps_all_the_senders_words(lines, page):
    assert lines(message(page, subtype="html")) == ["Yes.", "Soon."]


@pytest.mark.parametrize(("text", "chosen"), [("A naïve café", None), ("I met Erdős", "cp1250")])
def test_a_false_label_gives_way_to_a_choice_or_a_guess(tmp_path, text, chosen):
    letter = bytes(message("TEXT", cte="8bit")).replace(b"TEXT", text.encode(chosen or "cp1252"))
    (tmp_path / "a.eml").write_bytes(letter)
    found, notices = read(tmp_path / "a.eml", encoding=chosen)
    assert (found, "--encoding" in "".join(notices)) == ([text], not chosen)


@pytest.mark.parametrize("kind", ["multipart/encrypted", "application/pkcs7-mime", "text/plain"])
def test_an_encrypted_message_is_named_and_the_next_is_read(tmp_path, kind):
    locked = message("-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----")
    locked.replace_header("Content-Type", kind)
    (tmp_path / "Sent").write_bytes(mailbox(locked, message("Open.")))
    found, (notice,) = read(tmp_path / "Sent")
    assert (found, "message 1 of" in notice, "encrypted" in notice) == (["Open."], True, True)


@pytest.mark.parametrize("label", ["charset*=utf-8''utf-8", "charset=idna"])
def test_an_odd_charset_label_loses_no_message(tmp_path, label):
    content = f"MIME-Version: 1.0\nContent-Type: text/plain; {label}\n\nZoë swims.\n"
    (path := tmp_path / "a.eml").write_bytes(content.encode())
    assert read(path)[0] == ["Zoë swims."]
