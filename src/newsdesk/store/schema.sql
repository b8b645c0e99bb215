-- Written in SQLite's types, which postgresql.py translates. `{name}` takes the user's prefix.


-- LOGS: what could not be made again the same. `sayn run -f` keeps them, and only retention,
-- `newsdesk forget` and a corrected import remove rows.

-- One row per version of a document in a source.
CREATE TABLE {logs_documents} (
    version_id    INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id   BIGINT NOT NULL,
    canonical_id  BIGINT NOT NULL,
    source_id     BIGINT NOT NULL,
    kind          TEXT NOT NULL,
    external_id   TEXT,
    title         TEXT NOT NULL,
    text          TEXT NOT NULL,
    link          TEXT,
    link_path     TEXT,
    comments_link TEXT,
    author        TEXT,
    author_email  TEXT,
    organization  TEXT,
    publisher     TEXT,
    language      TEXT,
    item          TEXT,
    rating        REAL,
    categories    TEXT,  -- JSON: [[scheme, term], ...]
    published     TIMESTAMP_TEXT NOT NULL,
    updated       TIMESTAMP_TEXT,
    first_seen    TIMESTAMP_TEXT NOT NULL,
    seen          TIMESTAMP_TEXT NOT NULL,  -- when this version arrived
    content_key   BIGINT NOT NULL,
    dated         INTEGER NOT NULL DEFAULT 1,  -- 0 where `published` is only the time of arrival
    timely        INTEGER NOT NULL DEFAULT 1  -- dated, or new in a feed that was being followed
);
CREATE INDEX {logs_documents_versions} ON {logs_documents} (document_id, version_id);
CREATE INDEX {logs_documents_copies} ON {logs_documents} (canonical_id);
CREATE INDEX {logs_documents_by_source} ON {logs_documents} (source_id, published, dated);
CREATE INDEX {logs_documents_by_time} ON {logs_documents} (published, dated);

-- One row per key that has ever identified a document. Scope 0 is shared by all sources.
CREATE TABLE {logs_document_keys} (
    scope       BIGINT NOT NULL,
    key         BIGINT NOT NULL,
    document_id BIGINT NOT NULL,
    PRIMARY KEY (scope, key, document_id)
) WITHOUT ROWID;

-- One row per version of a review: hashes to compare it by, with 0 for a field that it lacks.
CREATE TABLE {logs_review_prints} (
    print_id     INTEGER PRIMARY KEY,
    document_id  BIGINT NOT NULL,
    canonical_id BIGINT NOT NULL,
    origin       BIGINT NOT NULL,
    item         BIGINT NOT NULL,
    external_id  BIGINT NOT NULL,
    author       BIGINT NOT NULL,
    day          BIGINT NOT NULL,
    title        BIGINT NOT NULL,
    rating       BIGINT NOT NULL,
    wording      BIGINT NOT NULL,
    signature    TEXT NOT NULL
);
CREATE INDEX {logs_review_prints_copies} ON {logs_review_prints} (canonical_id);

-- One row per key under which a review is a candidate for being a copy.
CREATE TABLE {logs_review_keys} (
    key      BIGINT NOT NULL,
    print_id BIGINT NOT NULL,
    PRIMARY KEY (key, print_id)
) WITHOUT ROWID;

-- One row per attempt to read a source, or one of its files.
CREATE TABLE {logs_fetches} (
    fetch_id     INTEGER PRIMARY KEY,
    run_id       BIGINT NOT NULL,
    source_id    BIGINT NOT NULL,
    source       TEXT NOT NULL,
    fetched      TIMESTAMP_TEXT NOT NULL,
    file         TEXT,
    outcome      TEXT NOT NULL,
    http_status  INTEGER,
    error        TEXT,
    entries      BIGINT NOT NULL,  -- new + edited + unchanged + skipped
    new          BIGINT NOT NULL,
    edited       BIGINT NOT NULL,
    unchanged    BIGINT NOT NULL,
    skipped      BIGINT NOT NULL,
    skip_reasons TEXT,
    status       TEXT NOT NULL,  -- the source's health after this attempt
    detail       TEXT
);
CREATE INDEX {logs_fetches_by_source} ON {logs_fetches} (source_id, fetch_id);
CREATE INDEX {logs_fetches_by_run} ON {logs_fetches} (run_id);

-- One row per canonical news document: the story first given to it, by the copy `document_id`.
CREATE TABLE {logs_story_assignments} (
    canonical_id INTEGER PRIMARY KEY,
    document_id  BIGINT NOT NULL UNIQUE,
    story_id     BIGINT NOT NULL,
    run_id       BIGINT NOT NULL,
    development_id BIGINT,
    version_id   BIGINT  -- how far the log of documents went when it got its development
);

-- One row per story that became part of another.
CREATE TABLE {logs_story_merges} (
    story_id INTEGER PRIMARY KEY,
    into_id  BIGINT NOT NULL,
    run_id   BIGINT NOT NULL
);
CREATE INDEX {logs_story_merges_by_target} ON {logs_story_merges} (into_id);

-- One row per attempt to summarise a canonical document. No page's text is kept.
CREATE TABLE {logs_summaries} (
    attempt_id     INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id    BIGINT NOT NULL,
    attempted      TIMESTAMP_TEXT NOT NULL,
    outcome        TEXT NOT NULL,
    detail         TEXT,
    summary        TEXT,
    method         TEXT,
    page_published TIMESTAMP_TEXT,
    feed_text      TEXT  -- a fingerprint, where the feed carried the article
);
CREATE INDEX {logs_summaries_by_document} ON {logs_summaries} (document_id, attempt_id);

-- One row per canonical document in a sent digest, with its development's outlets then.
CREATE TABLE {logs_digests} (
    desk        TEXT NOT NULL,
    destination TEXT NOT NULL,  -- a hash of the URL as written
    sent        TIMESTAMP_TEXT NOT NULL,
    document_id BIGINT NOT NULL,
    outlets     INTEGER NOT NULL,
    recipient   TEXT NOT NULL DEFAULT '',  -- as in nd_deliveries
    development_id BIGINT,
    is_subject  INTEGER NOT NULL DEFAULT 1  -- or else it was listed as a mention
);
CREATE INDEX {logs_digests_by_document} ON {logs_digests} (document_id);
CREATE INDEX {logs_digests_by_development} ON {logs_digests} (development_id);


-- BOOKKEEPING: where sources, runs, stages and deliveries stand. `-f` keeps it too.

-- One row: what sets this history apart in Atom ids, since another has the same document ids.
CREATE TABLE {nd_history_tag} (tag TEXT NOT NULL);

-- One row per source ever configured, or named inside the collection `parent_id`.
CREATE TABLE {nd_sources} (
    source_id     BIGINT PRIMARY KEY,
    name          TEXT NOT NULL,
    named         INTEGER NOT NULL DEFAULT 1,  -- by the user, and not after its URL
    parent_id     BIGINT,
    position      INTEGER,  -- in sources.yaml, and NULL when not listed there
    is_feed       INTEGER NOT NULL DEFAULT 0,
    locator       TEXT,  -- a digest of the URL or path
    title         TEXT,
    folders       TEXT NOT NULL DEFAULT '[]',
    priority      INTEGER NOT NULL DEFAULT 0,
    summarise     INTEGER NOT NULL DEFAULT 0,
    etag          TEXT,
    last_modified TEXT,
    body_digest   TEXT,
    moved_to      TEXT,
    gone          INTEGER NOT NULL DEFAULT 0,
    last_gap      TIMESTAMP_TEXT,
    display_title TEXT  -- as sources.yaml gives it
);
CREATE INDEX {nd_sources_by_name} ON {nd_sources} (name);

-- One row per file that was read whole.
CREATE TABLE {nd_source_files} (
    source_id BIGINT NOT NULL,
    file      TEXT NOT NULL,
    stamp     TEXT NOT NULL,
    digest    TEXT NOT NULL,
    settings  TEXT,  -- JSON: how it was read. Formats 1 and 2 did not say
    notice    TEXT,  -- what was doubtful in it
    PRIMARY KEY (source_id, file)
);

-- One row per key of a short review in the file being read: its count, kept out of memory.
CREATE TABLE {nd_review_tallies} (key BIGINT PRIMARY KEY, tally BIGINT NOT NULL) WITHOUT ROWID;

-- One row per source that is a sitemap: JSON of its newest time and of digests of what was read.
CREATE TABLE {nd_sitemaps} (source_id BIGINT PRIMARY KEY, locator TEXT NOT NULL, memory TEXT NOT NULL);

-- One row per host that sent Retry-After.
CREATE TABLE {nd_host_waits} (host TEXT PRIMARY KEY, until TIMESTAMP_TEXT NOT NULL);

-- One row per run. It has no outcome while it runs, or if it was killed.
CREATE TABLE {nd_runs} (
    run_id   BIGINT PRIMARY KEY,
    started  TIMESTAMP_TEXT NOT NULL,
    finished TIMESTAMP_TEXT,
    outcome  TEXT
);

-- One row per task of a finished run.
CREATE TABLE {nd_run_tasks} (
    run_id   BIGINT NOT NULL,
    position INTEGER NOT NULL,
    task     TEXT NOT NULL,
    outcome  TEXT NOT NULL,
    seconds  REAL NOT NULL,
    PRIMARY KEY (run_id, position)
);

-- One row per stage: the settings it last ran with, and how much of the log it has queued.
CREATE TABLE {nd_stages} (
    stage_id   INTEGER PRIMARY KEY,
    stage      TEXT NOT NULL UNIQUE,
    settings   TEXT NOT NULL,
    version_id BIGINT NOT NULL
);

-- One row per stage and document that it has yet to process.
CREATE TABLE {nd_queue} (
    stage_id    BIGINT NOT NULL,
    document_id BIGINT NOT NULL,
    PRIMARY KEY (stage_id, document_id)
) WITHOUT ROWID;

-- One row per canonical document that waits for a summary, with the last run that took it up.
CREATE TABLE {nd_summary_backlog} (
    document_id BIGINT PRIMARY KEY,
    published   TIMESTAMP_TEXT NOT NULL,
    tries       INTEGER NOT NULL DEFAULT 0,
    run_id      BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX {nd_summary_backlog_by_time} ON {nd_summary_backlog} (published, document_id);

-- One row: the model of the last grouping of stories, which is empty for words alone.
CREATE TABLE {nd_story_method} (model TEXT NOT NULL);

-- One row per desk, destination and recipient: how far its digests have got.
CREATE TABLE {nd_deliveries} (
    desk        TEXT NOT NULL,
    destination TEXT NOT NULL,
    recipient   TEXT NOT NULL,  -- a hash of one who was once refused, or '' for all the others
    checked     TIMESTAMP_TEXT,
    version_id  BIGINT,
    attempt_id  BIGINT,
    newest      TIMESTAMP_TEXT,
    error       TEXT,
    PRIMARY KEY (desk, destination, recipient)
);

-- One row per day on which retention removed documents. Their ids are never used again.
CREATE TABLE {nd_removals} (
    day       TEXT PRIMARY KEY,
    documents BIGINT NOT NULL,
    last_id   BIGINT NOT NULL
);

-- One row: the time before which retention has left documents out. Empty when it keeps all.
CREATE TABLE {nd_retention} (kept_since TEXT NOT NULL);

-- One row per removed document that had no date. Its keys stay, or it would come back as new.
CREATE TABLE {nd_removed_undated} (document_id INTEGER PRIMARY KEY);


-- DERIVED: made from the logs, and made again by `-f`. In the order of the tasks that write them.
-- The full-text index `search_index` differs by database: see `create_text_index`.

-- One row per document.
CREATE TABLE {dim_documents_nlp} (
    document_id     INTEGER PRIMARY KEY,
    title_letters   INTEGER NOT NULL,
    title_words     INTEGER NOT NULL,
    title_sentences INTEGER NOT NULL
);

-- One row per word cloud, of a source or of all news (''), with a fingerprint of what it shows.
CREATE TABLE {nd_clouds} (source TEXT PRIMARY KEY, drawn_from TEXT NOT NULL);

-- One row per document and country that it is about.
CREATE TABLE {f_document_countries} (
    document_id BIGINT NOT NULL,
    country     TEXT NOT NULL,
    basis       TEXT NOT NULL,
    evidence    TEXT NOT NULL,
    relevance   REAL NOT NULL DEFAULT 1,
    PRIMARY KEY (document_id, country)
) WITHOUT ROWID;

-- One row per news document that has a story.
CREATE TABLE {f_story_documents} (
    document_id    INTEGER PRIMARY KEY,
    story_id       BIGINT NOT NULL,
    development_id BIGINT
);
CREATE INDEX {f_story_documents_by_story} ON {f_story_documents} (story_id);

-- One row per story: the document that speaks for it, and the times between which it is open.
CREATE TABLE {nd_stories} (
    story_id        INTEGER PRIMARY KEY,
    central_id      BIGINT NOT NULL,
    first_published TIMESTAMP_TEXT NOT NULL,
    last_published  TIMESTAMP_TEXT NOT NULL
);
CREATE INDEX {nd_stories_by_time} ON {nd_stories} (last_published);

-- One row per document that waits for a story. They are taken in order of time.
CREATE TABLE {nd_story_backlog} (document_id INTEGER PRIMARY KEY, published TIMESTAMP_TEXT NOT NULL);
CREATE INDEX {nd_story_backlog_by_time} ON {nd_story_backlog} (published, document_id);

-- One row per recent headline, as grouping reads it. A cache: what is missing is made again.
CREATE TABLE {nd_story_headlines} (
    document_id  INTEGER PRIMARY KEY,
    outlet       TEXT NOT NULL,
    published    TIMESTAMP_TEXT NOT NULL,
    language     TEXT NOT NULL,
    title        TEXT NOT NULL,
    lead         TEXT NOT NULL,
    words        TEXT NOT NULL,
    lead_words   TEXT NOT NULL,
    series       TEXT NOT NULL,
    sentence     TEXT NOT NULL,
    english      BLOB NOT NULL,
    multilingual BLOB NOT NULL
);
CREATE INDEX {nd_story_headlines_by_time} ON {nd_story_headlines} (published);

-- One row per document and model, where a desk with about: needs it.
CREATE TABLE {nd_vectors} (
    document_id BIGINT NOT NULL,
    fingerprint TEXT NOT NULL,  -- of the model's name and the text
    vector      BLOB NOT NULL,
    PRIMARY KEY (document_id, fingerprint)
);

-- One row per canonical review. Its item is '' where it names none.
CREATE TABLE {nd_item_reviews} (
    document_id BIGINT PRIMARY KEY,
    item        TEXT NOT NULL,
    rating      REAL,
    published   TIMESTAMP_TEXT NOT NULL,
    dated       INTEGER NOT NULL
);
CREATE INDEX {nd_item_reviews_by_item} ON {nd_item_reviews}
    (item, dated, published, document_id, rating);

-- One row per reviewed item.
CREATE TABLE {nd_items} (item TEXT PRIMARY KEY, search_name TEXT NOT NULL, file_name TEXT NOT NULL);
CREATE INDEX {nd_items_by_file} ON {nd_items} (file_name);

-- One row per item whose reviews have words.
CREATE TABLE {nd_item_profiles} (
    item   TEXT PRIMARY KEY,
    vector BLOB NOT NULL,  -- .npy
    terms  TEXT NOT NULL  -- JSON, the most distinctive first
);

-- One row per item and neighbour, from rank 1.
CREATE TABLE {f_similar_items} (
    item         TEXT NOT NULL,
    similar_item TEXT NOT NULL,
    rank         INTEGER NOT NULL,
    score        REAL NOT NULL,
    PRIMARY KEY (item, rank)
);
CREATE INDEX {f_similar_items_by_neighbour} ON {f_similar_items} (similar_item);

-- One row per item with work left, which is where a killed run resumes.
CREATE TABLE {nd_item_backlog} (item TEXT PRIMARY KEY, step TEXT NOT NULL);

-- One row per part of the models, named for its format: .json or .npy.
CREATE TABLE {nd_item_models} (part TEXT PRIMARY KEY, content BLOB NOT NULL);

-- One row per counter: `trained_on` and `changed` count reviews, `revision` writes that pages show.
CREATE TABLE {nd_item_counters} (counter TEXT PRIMARY KEY, amount BIGINT NOT NULL);

-- One row per indexed document. `position` sorts by time, and is its row in the full-text index.
CREATE TABLE {nd_search_documents} (
    position     INTEGER PRIMARY KEY,
    document_id  BIGINT NOT NULL UNIQUE,
    canonical_id BIGINT NOT NULL,
    day          TEXT NOT NULL,  -- on which it was news, and empty if that is unknown
    dated        INTEGER NOT NULL DEFAULT 1,
    source       TEXT NOT NULL DEFAULT '',
    language     TEXT NOT NULL DEFAULT 'und'
);
CREATE INDEX {nd_search_documents_by_day} ON {nd_search_documents}
    (day, source, dated, language, canonical_id);

-- One row per query field that a task has declared.
CREATE TABLE {nd_fields} (field TEXT PRIMARY KEY, in_table TEXT NOT NULL, in_column TEXT NOT NULL);

-- One row per desk whose rule has been applied to all history.
CREATE TABLE {nd_desks} (
    desk      TEXT PRIMARY KEY,
    title     TEXT NOT NULL,
    rule      TEXT NOT NULL,
    position  INTEGER NOT NULL,
    signature TEXT NOT NULL DEFAULT '',  -- of all that decides what is on it
    error     TEXT NOT NULL DEFAULT ''
);

-- One row per rule under `mute` in desks.yaml.
CREATE TABLE {nd_mutes} (rule TEXT NOT NULL);

-- One row per desk and canonical document on it.
CREATE TABLE {f_desk_documents} (
    desk        TEXT NOT NULL,
    document_id BIGINT NOT NULL,  -- canonical
    evidence    TEXT NOT NULL,
    shown_id    BIGINT NOT NULL,  -- the copy that a person reads
    published   TIMESTAMP_TEXT NOT NULL,
    dated       INTEGER NOT NULL DEFAULT 1,
    day         TEXT NOT NULL DEFAULT '',
    relevance   REAL NOT NULL DEFAULT 1,
    passage     TEXT NOT NULL DEFAULT '',
    mark_start  INTEGER NOT NULL DEFAULT 0,
    mark_end    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (document_id, desk)
) WITHOUT ROWID;
CREATE INDEX {f_desk_documents_by_time} ON {f_desk_documents} (desk, published);
CREATE INDEX {f_desk_documents_by_day} ON {f_desk_documents} (desk, day, dated);

-- One row per export partition that no longer agrees with its desk.
CREATE TABLE {nd_export_queue} (desk TEXT NOT NULL, day TEXT NOT NULL, PRIMARY KEY (desk, day));

-- One row per written page, with fingerprints of what its section was built from and what it says.
CREATE TABLE {nd_pages} (
    path    TEXT PRIMARY KEY,
    section TEXT NOT NULL,
    inputs  TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX {nd_pages_by_section} ON {nd_pages} (section);
