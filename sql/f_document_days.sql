{% from 'sql/macros.sql' import ref -%}
-- One row per day on which anything was published, in the project's time zone. Copies count once.
SELECT day
     , COUNT(DISTINCT canonical_id) AS documents
  FROM {{ ref('nd_search_documents') }}
 WHERE dated = 1
 GROUP BY day
