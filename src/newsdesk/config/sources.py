"""sources.yaml: the feeds and collections that a profile reads."""

import codecs
import glob
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from newsdesk.config.mailboxes import FORM, is_mailbox_template, mailbox_name, without_password
from newsdesk.config.urls import VARIABLE, derive_name, is_address, split_web_url
from newsdesk.config.yaml import Node, read_yaml
from newsdesk.errors import NewsdeskError, SourceError
from newsdesk.files import fingerprint
from newsdesk.records import KINDS

FEED_KEYS = (
    "name",
    "url",
    "page",
    "links",
    "imap",
    "path",
    "opml",
    "title",
    "summarise",
    "priority",
)
COLLECTION_KEYS = ("name", "title", "kind", "path", "columns", "dates", "encoding", "priority")
TABLE_FIELDS = (
    "id", "source", "title", "text", "link", "author", "published", "item", "rating", "language",
)  # fmt: skip
MAX_NAME_LENGTH = 100


@dataclass(frozen=True)
class Source:
    """One feed or collection, as configured."""

    name: str
    named: bool  # False where the name is derived, and may still change to become unique
    config_dir: Path
    is_feed: bool = True
    kind: str = "news"
    url: str | None = None  # as written, with its ${VARIABLES}
    is_page: bool = False  # the URL is that of a page which lists articles
    links: str | None = None  # a CSS selector for that page's links
    imap: str | None = None  # a folder of newsletters, as written
    path: str | None = None
    title: str | None = None  # as pages and digests name it
    summarise: bool = False
    priority: bool = False
    folders: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    dates: str | None = None
    encoding: str | None = None

    @property
    def locator(self) -> str:
        """Stands for the URL or path in the database, which must never hold a token."""
        if self.imap:
            return fingerprint(without_password(self.imap))
        return fingerprint(self.url or self.path, *(["page", self.links] if self.is_page else []))

    def files(self) -> list[Path]:
        """The files that `path` names, in file-name order."""
        pattern = Path(self.path or "").expanduser()
        if (self.config_dir / pattern).exists():
            return [self.config_dir / pattern]
        names = glob.glob(str(pattern), root_dir=self.config_dir, recursive=True)  # noqa: PTH207
        if not names and is_address(self.path or ""):
            raise SourceError('its "path:" is a URL, not a file. A feed takes it under "url:".')
        if not names:
            raise SourceError(f"no file matches {self.config_dir / pattern}. Check its path.")
        return [self.config_dir / name for name in sorted(names)]


def read_sources(config_dir: Path, draft: Path | None = None) -> list[Source]:
    """Every source, feeds first, in the order listed."""
    sections = read_yaml(draft or config_dir / "sources.yaml").fields(("feeds", "collections"))
    listed: list[tuple[Node, Source]] = []
    for node in sections["feeds"].items() if "feeds" in sections else []:
        listed += [(node, feed) for feed in _feeds(node, config_dir)]
    for node in sections["collections"].items() if "collections" in sections else []:
        listed.append((node, _collection(node, config_dir)))
    _refuse_repeated_names(listed)
    return _without_repeated_feeds([source for _, source in listed])


def _feeds(node: Node, config_dir: Path) -> list[Source]:
    fields = {"url": node} if isinstance(node.value, str) else node.fields(FEED_KEYS)
    if len(fields.keys() & {"url", "page", "imap", "path", "opml"}) != 1:
        raise node.error('a feed needs exactly one of "url", "page", "imap", "path" and "opml".')
    feed = _source(fields, config_dir)
    if "links" in fields:
        if "page" not in fields:
            raise fields["links"].error('"links" picks the articles of a "page", which is missing.')
        feed = replace(feed, links=_selector(fields["links"]))
    if "path" in fields:
        return [feed]
    if "imap" in fields:
        if not is_mailbox_template(imap := fields["imap"].text()):
            raise fields["imap"].error(FORM)
        return [replace(feed, imap=imap, name=feed.name or mailbox_name(imap))]
    if address := fields.get("url") or fields.get("page"):
        url = address.text()
        if not is_url_template(url):
            raise address.error(
                'this is not a web address, which starts with https://. For a file, use "path:".'
            )
        return [
            replace(feed, url=url, is_page="page" in fields, name=feed.name or derive_name(url))
        ]
    if feed.named:
        raise fields["name"].error("an OPML file lists many feeds, so it cannot have one name.")
    if feed.title:
        raise fields["title"].error("an OPML file lists many feeds, so it cannot have one title.")
    return _subscriptions(fields["opml"], feed)


def _selector(node: Node) -> str:
    if fault := selector_fault(node.text()):
        raise node.error(fault)
    return node.text()


def selector_fault(selector: str) -> str | None:
    from cssselect import HTMLTranslator, SelectorError

    try:
        HTMLTranslator().css_to_xpath(selector)
    except SelectorError as error:
        return f'this is not a CSS selector such as "main h3 a": {error}.'
    return None


def is_url_template(url: str) -> bool:
    return bool(VARIABLE.match(url) or split_web_url(VARIABLE.sub("1", url)))


def _subscriptions(node: Node, common: Source) -> list[Source]:
    from newsdesk.config.opml import read_opml

    if is_address(node.text()) and not (common.config_dir / node.text()).is_file():
        raise node.error('"opml:" takes a file, not a URL. Save the list, and name its file.')
    try:
        subscriptions = read_opml(common.config_dir / Path(node.text()).expanduser())
    except NewsdeskError as error:
        raise node.error(str(error)) from None
    feeds = []
    for subscription in subscriptions:
        # Someone else's file must not be able to send this machine's variables anywhere.
        url = subscription.url.replace("${", "$%7B")
        # A line that is no web address stays a source, so that it fails in plain sight.
        name = derive_name(url) if split_web_url(url) else f"opml_line_{subscription.line}"
        feeds.append(replace(common, url=url, name=name, folders=subscription.folders))
    return feeds


def _collection(node: Node, config_dir: Path) -> Source:
    fields = node.fields(COLLECTION_KEYS)
    for key in ("kind", "path"):
        if key not in fields:
            raise node.error(f'a collection needs a "{key}".')
    columns = fields["columns"].fields(TABLE_FIELDS) if "columns" in fields else {}
    return replace(
        _source(fields, config_dir),
        is_feed=False,
        kind=fields["kind"].choice(KINDS),
        columns={name: column.text() for name, column in columns.items()},
        dates=fields["dates"].choice(("day-first", "month-first")) if "dates" in fields else None,
        encoding=_encoding(fields["encoding"]) if "encoding" in fields else None,
    )


def _encoding(node: Node) -> str:
    try:
        "a".encode(node.text())  # refuses codecs that are not for text
    except (LookupError, ValueError):
        raise node.error(
            f'the encoding "{node.text()}" is unknown. Use a name like windows-1250 or mac-roman.'
        ) from None
    return codecs.lookup(node.text()).name


def _source(fields: dict[str, Node], config_dir: Path) -> Source:
    path = fields["path"].text() if "path" in fields else None
    name = fields["name"].text() if "name" in fields else _name_of_path(path) if path else ""
    if len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise fields["name"].error(f"a name is one line of at most {MAX_NAME_LENGTH} characters.")
    return Source(
        name=name,
        named="name" in fields,
        config_dir=config_dir,
        path=path,
        title=fields["title"].text() if "title" in fields else None,
        summarise="summarise" in fields and fields["summarise"].flag(),
        priority="priority" in fields and fields["priority"].flag(),
    )


def _name_of_path(path: str) -> str:
    if is_address(path):
        url = f"https://{path.split('://', 1)[-1]}"
        return derive_name(url) if split_web_url(url) else "files"
    stems = (re.sub(r"\W+", "_", part.split(".")[0]).strip("_") for part in Path(path).parts)
    return next(filter(None, reversed(list(stems))), "files")[:MAX_NAME_LENGTH]


def _refuse_repeated_names(listed: list[tuple[Node, Source]]) -> None:
    lines: dict[str, int] = {}
    for node, source in listed:
        if source.named:
            if source.name.lower() in lines:
                raise node.error(
                    f'the name "{source.name}" is already used on line '
                    f"{lines[source.name.lower()]}. Names must differ by more than letter case."
                )
            lines[source.name.lower()] = node.line


def _without_repeated_feeds(sources: list[Source]) -> list[Source]:
    """A URL listed twice, as OPML folders often do, is one feed unless both listings are named."""
    kept: list[Source] = []
    positions: dict[tuple[str | None, str | None], int] = {}
    for source in sources:
        listing = source.url, source.links  # one page may hold several lists
        position = positions.setdefault(listing, len(kept)) if source.url else len(kept)
        if position == len(kept) or (source.named and kept[position].named):
            kept.append(source)
            continue
        first = kept[position]
        kept[position] = replace(
            source if source.named else first,
            folders=tuple(dict.fromkeys(first.folders + source.folders)),
            summarise=first.summarise or source.summarise,
            priority=first.priority or source.priority,
        )
    return kept
