{% from 'sql/macros.sql' import ref -%}
-- One row per source in sources.yaml: its health after the last attempt to read it.
SELECT s.name AS source
     , f.status
     , f.detail
     , f.fetched AS last_attempt
     , (SELECT MAX(l.published)
          FROM {{ ref('logs_documents') }} AS l
         WHERE l.source_id = s.source_id
           AND l.dated = 1) AS last_published
  FROM {{ ref('nd_sources') }} AS s
  JOIN {{ ref('logs_fetches') }} AS f
    ON f.fetch_id = (SELECT MAX(fetch_id)
                       FROM {{ ref('logs_fetches') }}
                      WHERE source_id = s.source_id)
 WHERE s.position IS NOT NULL
