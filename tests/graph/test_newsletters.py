from math import inf

import pytest
from mail_server import PASSWORD, PROGRAM, Dovecot, newsletter, relay

from newsdesk.config.mailboxes import mailbox_at
from newsdesk.errors import SourceError
from newsdesk.ingest.newsletters import imap
from newsdesk.ingest.newsletters.imap import Cursor, opened
from newsdesk.records import Skipped
from support import rss

pytestmark = pytest.mark.slow
FETCHES = "SELECT outcome, new, edited, unchanged FROM logs_fetches ORDER BY fetch_id"


@pytest.fixture(scope="module")
def dovecot():
    if not PROGRAM:
        pytest.skip("not installed: Dovecot")
    with Dovecot() as server:
        yield server


@pytest.fixture
def reader(project, dovecot):
    project.env |= dovecot.variables()
    return project


@pytest.fixture
def read(dovecot, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))

    def read(name, saved=None):
        mailbox = mailbox_at(dovecot.feed(name)["imap"], dovecot.variables())
        with opened(mailbox, Cursor.of(saved)) as folder:
            return [message for part in folder.parts() for message in part], folder.cursor.saved()

    return read


def test_newsletters_are_news_of_their_senders_and_leave_no_trace(reader, dovecot, web):
    def issue(sender, number):
        html = f"""<div style="display:none">Hidden teaser</div>
            <a href="https://mailchi.mp/{number}/tidal?e=ownreader77">View in browser</a>
            <p>The tidal turbine at Quillport starts today. It was sent with {PASSWORD}</p>
            <img src="{web.url}/pixel.gif"><a href="{web.url}/u/ownreader77">Unsubscribe</a>"""
        return newsletter("Tidal turbine starts at Quillport", html, sender=sender)

    folder = dovecot.new_folder(
        issue("Tide Weekly <a@x.example>", 1), issue("Grid Notes <b@x.example>", 2)
    )
    reader.sources(dovecot.feed(folder))
    reader.desks(tides="turbine")
    output = reader.sayn("-d")
    assert reader.rows("SELECT kind, publisher, link, published FROM dim_documents") == [
        ("news", "Tide Weekly", "https://mailchi.mp/1/tidal", "2024-03-04T08:00:00Z"),
        ("news", "Grid Notes", "https://mailchi.mp/2/tidal", "2024-03-04T08:00:00Z"),
    ]
    page = reader.page("desks/tides.html").text_content()
    assert "Tide Weekly" in page and "Grid Notes" in page and "2 outlets" in page
    assert len(reader.search('source:"Grid Notes"')) == 1
    for private in ("ownreader77", "Hidden teaser", PASSWORD[:8]):
        assert reader.files_holding(private) == [] and private not in output
    assert web.requests == []
    with dovecot.client() as client:
        client.select_folder(folder, readonly=True)
        assert client.get_flags([1, 2]) == {1: (b"\\Recent",), 2: (b"\\Recent",)}


def test_only_new_messages_are_read_and_a_renumbered_folder_doubles_nothing(reader, dovecot):
    first = [newsletter("One", Message_ID="<1@x>"), newsletter("Two")]
    later = newsletter(
        "One", plain="The next issue.", Message_ID="<1@x>", Date="5 Mar 2024 09:00 Z"
    )
    folder = dovecot.new_folder(*first)
    reader.sources(dovecot.feed(folder))
    reader.load()
    reader.load()
    dovecot.deliver(folder, later)
    reader.load()
    with dovecot.client() as client:
        client.delete_folder(folder)
    dovecot.new_folder(newsletter("Four"), later, *first, name=folder)
    reader.load()
    assert reader.rows(FETCHES) == [
        ("read", 2, 0, 0), ("not_modified", 0, 0, 0), ("read", 1, 0, 0), ("read", 1, 0, 3),
    ]  # fmt: skip
    assert reader.count("logs_documents") == 4


def test_a_dropped_connection_keeps_what_came_and_loses_nothing(reader, dovecot):
    folder = dovecot.new_folder(
        *(newsletter(f"Issue {n}", plain="Rain.\n" * 200) for n in range(400))
    )
    with relay(dovecot.port, [520_000, inf]) as port:
        reader.sources(dovecot.feed(folder, port))
        reader.load(status=None)
        status, detail = reader.health()["letters"]
        assert status == "failing" and "was lost" in detail
        reader.load()
    assert reader.rows(FETCHES) == [("read", 250, 0, 0), ("failed", 0, 0, 0), ("read", 150, 0, 0)]


def test_a_wrong_password_fails_only_its_source_and_is_not_repeated(reader, dovecot, web):
    reader.env["MAIL_PASSWORD"] = "wr@ng/horse"
    reader.sources(dovecot.feed("INBOX"), web.feed("other", rss("Rain")))
    output = reader.sayn("-d", "-t", "+dim_feed_health")
    assert "refused the user name or the password" in reader.health()["letters"][1]
    assert reader.health()["other"][0] == "ok"
    assert "horse" not in output and reader.files_holding("horse") == []


def test_an_untrusted_certificate_is_refused(read, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(SourceError, match=r"certificate .* is not trusted"):
        read("INBOX")


def test_folders_are_named_as_people_see_them(read, dovecot):
    dovecot.new_folder(newsletter("One"), name="Büro.Q&A 新闻")
    assert len(read("Büro/Q&A 新闻")[0]) == len(read("B%C3%BCro.Q&A%20新闻")[0]) == 1
    with pytest.raises(
        SourceError, match=r'no folder "Buro/Q&A 新闻".*Did you mean "Büro/Q&A 新闻"'
    ):
        read("Buro/Q&A 新闻")


def test_the_last_message_is_not_read_again_when_a_newer_one_was_deleted(read, dovecot):
    folder = dovecot.new_folder(newsletter("One"))
    _, cursor = read(folder)
    dovecot.deliver(folder, newsletter("Two"))
    with dovecot.client() as client:
        client.select_folder(folder)
        client.delete_messages([2])
        client.expunge()
    assert read(folder, cursor) == ([], cursor)


def test_limits_skip_a_large_message_and_leave_the_rest_for_later(read, dovecot, monkeypatch):
    folder = dovecot.new_folder(newsletter("Long", plain="Rain.\n" * 999), newsletter("Short"))
    for name, value in {"MAX_MESSAGE_BYTES": 999, "BYTES_PER_PART": 1, "MAX_SECONDS": 0}.items():
        monkeypatch.setattr(imap, name, value)
    messages, cursor = read(folder)
    assert messages == [Skipped("UID 1", imap.TOO_LARGE)]
    assert [message.place for message in read(folder, cursor)[0]] == ["UID 2"]
