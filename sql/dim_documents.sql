{% from 'sql/macros.sql' import ref -%}
-- One row per document in a source: its latest version.
-- Every stage reads small batches from here, so keep it free of windows and GROUP BY.
SELECT l.document_id
     , l.canonical_id
     , l.kind
     , s.name AS source
     , l.external_id
     , l.title
     , l.text
     , l.link
     , l.link_path
     , l.comments_link
     , l.author
     , l.published
     , l.updated
     , l.first_seen
     , l.language
     , l.publisher
     , l.item
     , l.rating
     , l.categories
     , l.author_email
     , l.organization
     , l.dated
     , l.timely
  FROM {{ ref('logs_documents') }} AS l
  JOIN {{ ref('nd_sources') }} AS s USING (source_id)
 WHERE NOT EXISTS (SELECT 1
                     FROM {{ ref('logs_documents') }} AS later
                    WHERE later.document_id = l.document_id
                      AND later.version_id > l.version_id)
