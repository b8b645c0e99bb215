import gzip
import io
import mailbox
import tarfile
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.analysis.quotes import own_words
from newsdesk.errors import SourceError
from newsdesk.ingest.messages.containers import BINARY, RawMessage
from newsdesk.ingest.messages.entries import read_message
from newsdesk.ingest.messages.folders import HIDDEN, NOT_A_FILE
from newsdesk.ingest.messages.mbox import split_mbox
from newsdesk.records import Skipped
from newsdesk.stages.load.posts import BYTES_PER_PART, MESSAGES_PER_PART, Messages

SEPARATOR = b"From a@x.example Tue Dec  1 09:00:00 2026\n"


def post(subject, body="Text"):
    return f"From: a@x.example\nSubject: {subject}\n\n{body}\n".encode()


def entry(content, folder=None):
    return read_message(RawMessage("here", content, folder))[0]


def keys(content, folder=None):
    return read_message(RawMessage("here", content, folder))[1]


def pack(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    elif ".tar" in path.suffixes:
        with tarfile.open(path, "w:" + path.suffix[1:].replace("tar", "")) as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    else:
        for name, content in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
    return path


def read(path):
    batches = list(map(Messages(path).parse, Messages(path).parts()))
    found = [(e.source, e.title) for batch in batches for e in batch.entries]
    return found, sorted(s.reason for batch in batches for s in batch.skipped)


@pytest.mark.parametrize("name", ["f", "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz", "a.zip"])
def test_every_container_gives_the_same_posts(tmp_path, name):
    files = {
        "top/box.gz": gzip.compress(SEPARATOR + post("a") + b"\n" + SEPARATOR + post("b")),
        "top/cur/1764579600.M1.host:2,S": post("c"),
        "top/new/7": post("d"),
        "top/sci.med/1": post("e", "long " * 30_000),
        "top/.DS_Store": b"x",
        "top/photo.png": b"\x89PNG\r\n\x1a\n\0\0",
        "__MACOSX/top/1": b"x",
    }
    assert read(pack(tmp_path / name, files)) == (
        [(None, "a"), (None, "b"), (None, "c"), (None, "d"), ("sci.med", "e")],
        [BINARY, HIDDEN, HIDDEN],
    )


@pytest.mark.parametrize("name", ["a.tar.gz", "a.zip"])
def test_an_archives_only_folder_is_no_group(tmp_path, name):
    files = {"a/1": post("x"), "a/2": post("y")}
    assert read(pack(tmp_path / name, files))[0] == [(None, "x"), (None, "y")]
    files["b/1"] = post("z")
    assert read(pack(tmp_path / name, files))[0] == [("a", "x"), ("a", "y"), ("b", "z")]


def test_links_are_not_followed(tmp_path):
    folder = pack(tmp_path / "f", {"a.eml": post("a")})
    (folder / "b.eml").symlink_to("a.eml")
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(folder, "f")
    assert read(folder) == read(tmp_path / "a.tar") == ([(None, "a")], [NOT_A_FILE])


@pytest.mark.parametrize(
    ("name", "cut", "place"),
    [("a.tar", 1024, "among its files"), ("a.tar", 1540, "in top/g/1"),
     ("a.tar.gz", -4, "at its start"), ("a.zip", -30, "in its list of files")],
)  # fmt: skip
def test_an_archive_cut_short_names_the_place(tmp_path, name, cut, place):
    path = pack(tmp_path / name, {f"top/g/{n}": post(n) for n in range(9)})
    path.write_bytes(path.read_bytes()[:cut])
    with pytest.raises(SourceError, match=f"damaged {place}"):
        read(path)


def test_parts_are_bounded_by_count_and_bytes(tmp_path):
    large = SEPARATOR + post("large", "x" * BYTES_PER_PART)
    (tmp_path / "m").write_bytes((SEPARATOR + post("a")) * (MESSAGES_PER_PART + 1) + large * 2)
    assert [len(part) for part in Messages(tmp_path / "m").parts()] == [MESSAGES_PER_PART, 2, 1]


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_an_mbox_with_other_line_ends(tmp_path, ending):
    box = SEPARATOR + post("a") + SEPARATOR + post("b")
    (tmp_path / "m").write_bytes(box.replace(b"\n", ending))
    assert read(tmp_path / "m") == ([(None, "a"), (None, "b")], [])


def test_an_mbox_from_the_standard_library_is_unescaped(tmp_path):
    box = mailbox.mbox(tmp_path / "m")
    box.add(post("a", "One\n\nFrom here on"))
    box.close()
    (part,) = Messages(tmp_path / "m").parts()
    assert Messages(tmp_path / "m").parse(part).entries[0].text == "One\n\nFrom here on"


@given(st.lists(st.lists(st.sampled_from(["", "From 10:30 on", "x" * 300])), min_size=1))
def test_an_mbox_splits_only_at_its_separators(bodies):
    posts = [post("s", "\n".join(lines)) for lines in bodies]
    box = io.BytesIO(b"".join(SEPARATOR + p for p in posts))
    assert list(split_mbox(box, 900)) == [p if len(p) <= 900 else None for p in posts]


@pytest.mark.parametrize(
    ("sender", "author", "address"),
    [
        ("Owl@X.example (Night Owl)", "Night Owl", "owl@x.example"),
        ('"Owl, Night" <owl@x.example>', "Owl, Night", "owl@x.example"),
        ("Owl, Night <owl@x.example>", "Owl, Night", "owl@x.example"),
        ("=?iso-8859-1?q?Caf=E9?=\n <owl@x.example>", "Café", "owl@x.example"),
        ("owl at x.example (Night Owl)", "Night Owl", "owl@x.example"),
        ("<owl@x.example>", "owl@x.example", "owl@x.example"),
        ("Night Owl", "Night Owl", None),
        ("host!owl (Night Owl)", "Night Owl", None),
    ],
)
def test_senders(sender, author, address):
    found = entry(f"From: {sender}\n\nText".encode())
    assert (found.author, found.author_email, found.organization) == (author, address, None)


@given(st.text("aé日 ,", min_size=1, max_size=90).filter(str.strip),
       st.sampled_from(["base64", "quoted-printable", "8bit"]),
       st.sampled_from(["utf-8", "gb18030"]), st.booleans())  # fmt: skip
def test_what_the_email_package_writes_is_read_back(words, encoding, charset, has_parts):
    message = EmailMessage()
    message["Subject"] = words
    message["Date"] = "Tue, 01 Dec 2026 09:00:00 +0100"
    message.set_content(words, charset=charset, cte=encoding)
    if has_parts:
        message.add_alternative("<p>Markup</p>", subtype="html")
        message.add_attachment("Attached", filename="a.txt")
    found = entry(message.as_bytes())
    assert found.title.replace(" ", "") == words.replace(" ", "")
    assert (found.text, found.published[:16]) == (words.rstrip(), "2026-12-01T08:00")


@pytest.mark.parametrize(
    ("content", "title", "text"),
    [
        (b"Subject: a\r\n\tb\r\n\r\nc\r\nd\r\n", "a b", "c\nd"),
        (b"Subject: a\0\xff\n\nb\0\xff", "a\ufffd", "b\ufffd"),
        (b"Subject: \xc4\xc1\nContent-Type: text/plain; charset=koi8-r\n\n\xc4\xc1", "да", "да"),
        (b"Content-Type: text/plain; charset=zlib\n\nb", "", "b"),
        (b"Content-Type: text/plain; charset=utf-7\n\n+2AA-b", "", "b"),
        (b"Content-Type: text/x-usenet-FAQ\n\nb", "", "b"),
        (b"Content-Type: text/plain; charset*0=a; charset*=b\n\nb", "", "b"),
        (b"Content-Type: text/html\n\n<p>a &amp; b</p><p>c</p>", "", "a & b\nc"),
        (b"Content-Type: multipart/mixed; boundary=x\n\nb", "", "b"),
        (b"Path: a\nwrapped\nSubject: s\n\nb", "s", "b"),
        (b"Subject: s\nArticle-I.D.: 1\nTo: a\n\nb", "s", "b"),
        (b"Subject: s\nno blank line", "s", "no blank line"),
        (b"Note: no headers\n\nb", "", "Note: no headers\n\nb"),
    ],
)
def test_untidy_messages_load(content, title, text):
    assert (entry(content).title, entry(content).text) == (title, text)


@given(st.lists(st.binary(max_size=6) | st.sampled_from([
    b"\nSubject: ", b"\nFrom: ", b"\nDate: ", b"\nContent-Type: ", b"multipart/mixed; boundary=x",
    b"text/plain; charset=", b"; charset*=", b"; name*=", b"; boundary*=", b"utf-16''", b"\n--x",
    b"\n\n", b"=?utf-8?b?", b"?=", b"\nContent-Transfer-Encoding: base64", b"message/rfc822",
]), max_size=20))  # fmt: skip
def test_any_bytes_give_storable_text_or_a_reason(pieces):
    outcome = read_message(RawMessage("here", b"To: a" + b"".join(pieces)))
    if not isinstance(outcome, Skipped):
        assert b"\0" not in "".join(f for f in outcome[0] if isinstance(f, str)).encode()


def test_endless_nesting_and_long_headers_cost_no_post():
    assert entry(b"Subject: s\n" + b"Content-Type: message/rfc822\n\n" * 2_000).title == "s"
    assert entry(post("x" * 300_000)).title == "x" * 2_000


def test_a_reused_message_id_merges_nothing():
    first, second = (keys(b"Message-ID: <1@x>\n" + post("s", body)) for body in "ab")
    assert first.exact != second.exact
    assert first.article != second.article


def test_a_cross_post_belongs_to_the_group_of_its_folder():
    content = b"Newsgroups: a.b, c.d\n" + post("s")
    assert [entry(content, folder).source for folder in ("c.d", "misc")] == ["c.d", "a.b"]


@pytest.mark.parametrize(
    "other",
    [
        "> a\n>> b", "|> a", "  AB> a", ": a", "Owl writes:\n\n> a",
        "In article <1@x.example>, owl@x.example\n(Night Owl) writes:\n> a",
        "On 1 Dec 2026, Owl <owl@x.example>\nwrote:\n> a",
        "begin 644 a.gif\n#86)C\n`\nend",
        "-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----",
    ],
)  # fmt: skip
def test_only_own_words_remain(other):
    assert own_words(f"Mine.\n{other}\nAlso mine.\n-- \nOwl") == "Mine.\nAlso mine."


def test_own_words_that_look_like_others_stay():
    text = "The law says:\nno fee if 3 > 2\n:-) fine"
    assert own_words(text) == text


@given(st.lists(st.sampled_from(["> q", "a writes:", "", "word", "begin 644 a", "end", "--"])))
def test_own_words_only_removes_lines(lines):
    assert set(own_words("\n".join(lines)).splitlines()) <= set(lines) - {"> q"}


@pytest.mark.parametrize(
    "content",
    [
        b"Caf\xe9",
        b"Subject: a\nContent-Type: text/plain; charset=us-ascii\n\nCaf\xe9",
        b"Subject: a\nContent-Transfer-Encoding: quoted-printable\n\nCaf=E9",
        b"Subject: a\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nCaf\xe9\n--b--",
        b"Subject: a\nContent-Type: text/plain; charset=utf-8\n\nCaf\xc3\xa9",
    ],
)
def test_named_encoding_is_for_text_that_declares_none(content):
    assert read_message(RawMessage("here", content), "iso8859-1")[0].text == "Café"


def newsletter(plain, html):
    message = EmailMessage()
    message["Message-ID"], message["Subject"] = "<1@x.example>", "Issue 1"
    message.set_content(plain)
    if html:
        message.add_alternative(html, subtype="html")
    return message.as_bytes()


def test_stub_of_a_plain_part_gives_way_to_the_body():
    body = "Cocoa prices doubled after a poor harvest. " * 3
    assert entry(newsletter("Read this in a browser", f"<p>{body}</p>")).text == body.strip()
    assert entry(newsletter(f"> {body}", f"<p>{body} Footer</p>")).text.startswith("> Cocoa")


def test_post_stored_with_its_stub_is_mended_and_not_doubled():
    stub = keys(newsletter("Read this in a browser", None))
    whole = keys(newsletter("Read this in a browser", "<p>Cocoa prices doubled.</p>" * 9))
    assert whole.exact == stub.exact
    assert whole.content != stub.content


@pytest.mark.parametrize("first", [b"", SEPARATOR[2:], b"\xef\xbb\xbf" + SEPARATOR, b"From \n"])
def test_mbox_with_a_damaged_first_line_keeps_its_posts(tmp_path, first):
    (tmp_path / "a.mbox").write_bytes(first + post("A") + b"\n" + SEPARATOR + post("B"))
    assert read(tmp_path / "a.mbox") == ([(None, "A"), (None, "B")], [])


def test_workbook_is_refused(tmp_path):
    path = pack(tmp_path / "a.zip", {"[Content_Types].xml": "<a/>", "xl/workbook.xml": "<b/>"})
    with pytest.raises(SourceError, match="workbook"):
        read(path)


def test_date_of_1970_is_no_date():
    assert entry(b"Date: Thu, 1 Jan 1970 00:00:00 +0000\n" + post("A")).published is None


def test_code_fence_is_not_among_a_posts_own_words():
    assert own_words("```text\nPort fees rise\n```") == "Port fees rise"
