{% from 'sql/macros.sql' import ref -%}
-- One row per country and day with news of it, in the project's time zone. Copies count once.
SELECT c.country
     , d.day
     , COUNT(DISTINCT d.canonical_id) AS documents
     , d.day || ' ' || c.country      AS country_day_key
  FROM {{ ref('f_document_countries') }} AS c
  JOIN {{ ref('nd_search_documents') }} AS d USING (document_id)
 WHERE d.dated = 1
 GROUP BY c.country, d.day
