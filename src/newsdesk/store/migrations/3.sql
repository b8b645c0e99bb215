-- From format 2. `begin_format_3` and `finish_format_3` do the rest.

-- Bookkeeping gets a prefix of its own.
ALTER TABLE {history_tag} RENAME TO {nd_history_tag};
ALTER TABLE {sources} RENAME TO {nd_sources};
ALTER TABLE {source_files} RENAME TO {nd_source_files};
ALTER TABLE {review_tallies} RENAME TO {nd_review_tallies};
ALTER TABLE {host_waits} RENAME TO {nd_host_waits};
ALTER TABLE {run_tasks} RENAME TO {nd_run_tasks};
ALTER TABLE {stages} RENAME TO {nd_stages};
ALTER TABLE {queue} RENAME TO {nd_queue};
ALTER TABLE {summary_backlog} RENAME TO {nd_summary_backlog};
ALTER TABLE {story_method} RENAME TO {nd_story_method};
ALTER TABLE {removals} RENAME TO {nd_removals};
ALTER TABLE {removed_undated} RENAME TO {nd_removed_undated};
ALTER TABLE {story_backlog} RENAME TO {nd_story_backlog};
ALTER TABLE {item_profiles} RENAME TO {nd_item_profiles};
ALTER TABLE {item_backlog} RENAME TO {nd_item_backlog};
ALTER TABLE {item_models} RENAME TO {nd_item_models};
ALTER TABLE {item_counters} RENAME TO {nd_item_counters};
ALTER TABLE {search_documents} RENAME TO {nd_search_documents};
ALTER TABLE {desks} RENAME TO {nd_desks};
ALTER TABLE {export_queue} RENAME TO {nd_export_queue};
ALTER TABLE {pages} RENAME TO {nd_pages};
DROP INDEX {sources_by_name};
CREATE INDEX {nd_sources_by_name} ON {nd_sources} (name);
DROP INDEX {summary_backlog_by_time};
CREATE INDEX {nd_summary_backlog_by_time} ON {nd_summary_backlog} (published, document_id);
DROP INDEX {story_backlog_by_time};
CREATE INDEX {nd_story_backlog_by_time} ON {nd_story_backlog} (published, document_id);
CREATE TABLE {nd_vectors} (
    document_id BIGINT NOT NULL,
    fingerprint TEXT NOT NULL,  -- of the model's name and the text
    vector      BLOB NOT NULL,
    PRIMARY KEY (document_id, fingerprint)
);
DROP INDEX {pages_by_section};
CREATE INDEX {nd_pages_by_section} ON {nd_pages} (section);

-- A date that equalled the time of arrival was none, and so was the start of Unix time.
ALTER TABLE {logs_documents} ADD COLUMN dated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE {logs_documents} ADD COLUMN timely INTEGER NOT NULL DEFAULT 1;
UPDATE {logs_documents} SET dated = 0, timely = 0, published = first_seen
 WHERE published = first_seen
    OR published BETWEEN '1969-12-31T10:00:00Z' AND '1970-01-01T14:00:00Z';
UPDATE {logs_documents} SET timely = 1
  FROM (SELECT source_id AS feed_id, MIN(first_seen) AS first_poll
          FROM {logs_documents}
         WHERE source_id IN (SELECT source_id FROM {nd_sources} WHERE body_digest IS NOT NULL)
         GROUP BY source_id) AS feeds
 WHERE dated = 0 AND source_id = feed_id AND first_seen > first_poll;
DROP INDEX {logs_documents_by_source};
DROP INDEX {logs_documents_by_time};
CREATE INDEX {logs_documents_by_source} ON {logs_documents} (source_id, published, dated);
CREATE INDEX {logs_documents_by_time} ON {logs_documents} (published, dated);

ALTER TABLE {nd_source_files} ADD COLUMN settings TEXT;
ALTER TABLE {nd_source_files} ADD COLUMN notice TEXT;

-- A destination was URL or URL/RECIPIENT, each a hash of 24 characters.
CREATE TABLE {nd_deliveries} (
    desk        TEXT NOT NULL,
    destination TEXT NOT NULL,
    recipient   TEXT NOT NULL,
    checked     TIMESTAMP_TEXT,
    version_id  BIGINT,
    attempt_id  BIGINT,
    newest      TIMESTAMP_TEXT,
    error       TEXT,
    PRIMARY KEY (desk, destination, recipient)
);
INSERT INTO {nd_deliveries}
SELECT desk, SUBSTR(destination, 1, 24), SUBSTR(destination, 26),
       checked, version_id, attempt_id, newest, error
  FROM {deliveries};
DROP TABLE {deliveries};
ALTER TABLE {logs_digests} ADD COLUMN recipient TEXT NOT NULL DEFAULT '';
UPDATE {logs_digests} SET destination = SUBSTR(destination, 1, 24), recipient = SUBSTR(destination, 26)
 WHERE LENGTH(destination) > 24;

-- How far retention reached is unknown, so the sources are read once more where it did.
CREATE TABLE {nd_retention} (kept_since TEXT NOT NULL);
INSERT INTO {nd_retention} SELECT '9999'
 WHERE EXISTS (SELECT 1 FROM {nd_removals})
    OR EXISTS (SELECT 1 FROM {logs_fetches} WHERE skip_reasons LIKE '%retention_days%');

-- Derived tables, which the next run fills.
ALTER TABLE {f_desk_documents} ADD COLUMN dated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE {f_desk_documents} ADD COLUMN day TEXT NOT NULL DEFAULT '';
ALTER TABLE {f_desk_documents} ADD COLUMN relevance REAL NOT NULL DEFAULT 1;
ALTER TABLE {f_desk_documents} ADD COLUMN passage TEXT NOT NULL DEFAULT '';
ALTER TABLE {f_desk_documents} ADD COLUMN mark_start INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {f_desk_documents} ADD COLUMN mark_end INTEGER NOT NULL DEFAULT 0;
ALTER TABLE {f_document_countries} ADD COLUMN relevance REAL NOT NULL DEFAULT 1;
ALTER TABLE {nd_desks} ADD COLUMN signature TEXT NOT NULL DEFAULT '';
ALTER TABLE {nd_desks} ADD COLUMN error TEXT NOT NULL DEFAULT '';
CREATE TABLE {nd_mutes} (rule TEXT NOT NULL);
CREATE INDEX {f_desk_documents_by_day} ON {f_desk_documents} (desk, day, dated);
ALTER TABLE {nd_search_documents} ADD COLUMN dated INTEGER NOT NULL DEFAULT 1;
ALTER TABLE {nd_search_documents} ADD COLUMN source TEXT NOT NULL DEFAULT '';
ALTER TABLE {nd_search_documents} ADD COLUMN language TEXT NOT NULL DEFAULT 'und';
CREATE INDEX {nd_search_documents_by_day} ON {nd_search_documents}
    (day, source, dated, language, canonical_id);
CREATE TABLE {nd_fields} (field TEXT PRIMARY KEY, in_table TEXT NOT NULL, in_column TEXT NOT NULL);
INSERT INTO {nd_fields} VALUES ('country', 'f_document_countries', 'country');
DROP TABLE {story_headlines};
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
DROP TABLE {site_cards};
DROP TABLE {site_card_lists};
CREATE TABLE {nd_clouds} (source TEXT PRIMARY KEY, drawn_from TEXT NOT NULL);
INSERT INTO {nd_clouds} SELECT subject, '' FROM {period_overviews} WHERE kind = 'cloud';
DROP TABLE {period_overviews};
CREATE TABLE {nd_item_reviews} (
    document_id BIGINT PRIMARY KEY,
    item        TEXT NOT NULL,
    rating      REAL,
    published   TIMESTAMP_TEXT NOT NULL,
    dated       INTEGER NOT NULL
);
CREATE INDEX {nd_item_reviews_by_item} ON {nd_item_reviews}
    (item, dated, published, document_id, rating);
INSERT INTO {nd_item_reviews} SELECT document_id, item, rating, published, 1 FROM {item_reviews};
DROP TABLE {item_reviews};

-- dim_stories and dim_items stay readable until the next run puts models in their place.
CREATE TABLE {nd_items} (item TEXT PRIMARY KEY, search_name TEXT NOT NULL, file_name TEXT NOT NULL);
CREATE INDEX {nd_items_by_file} ON {nd_items} (file_name);
INSERT INTO {nd_items} SELECT item, search_name, file_name FROM {dim_items};
CREATE TABLE {nd_stories} (
    story_id        INTEGER PRIMARY KEY,
    central_id      BIGINT NOT NULL,
    first_published TIMESTAMP_TEXT NOT NULL,
    last_published  TIMESTAMP_TEXT NOT NULL
);
CREATE INDEX {nd_stories_by_time} ON {nd_stories} (last_published);
INSERT INTO {nd_stories}
SELECT story_id, central_id, first_published, last_published FROM {dim_stories};

-- What each story was at first counts as its one development.
ALTER TABLE {logs_story_assignments} ADD COLUMN development_id BIGINT;
ALTER TABLE {logs_story_assignments} ADD COLUMN version_id BIGINT;
UPDATE {logs_story_assignments}
   SET development_id = story_id, version_id = (SELECT MAX(version_id) FROM {logs_documents});
ALTER TABLE {f_story_documents} ADD COLUMN development_id BIGINT;
ALTER TABLE {logs_digests} ADD COLUMN development_id BIGINT;
ALTER TABLE {logs_digests} ADD COLUMN is_subject INTEGER NOT NULL DEFAULT 1;
UPDATE {logs_digests} SET development_id = (SELECT story_id FROM {logs_story_assignments}
                                             WHERE canonical_id = {logs_digests}.document_id);
CREATE INDEX {logs_digests_by_development} ON {logs_digests} (development_id);

ALTER TABLE {nd_sources} ADD COLUMN display_title TEXT;

CREATE TABLE {nd_sitemaps} (source_id BIGINT PRIMARY KEY, locator TEXT NOT NULL, memory TEXT NOT NULL);
