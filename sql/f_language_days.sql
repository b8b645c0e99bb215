{% from 'sql/macros.sql' import ref -%}
-- One row per language and day with documents in it, in the project's time zone. Copies count once.
SELECT language
     , day
     , COUNT(DISTINCT canonical_id) AS documents
     , day || ' ' || language       AS language_day_key
  FROM {{ ref('nd_search_documents') }}
 WHERE dated = 1
 GROUP BY day, language
