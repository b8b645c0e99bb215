{% from 'sql/macros.sql' import ref -%}
-- One row per story. Its times come only from documents that have a date.
SELECT s.story_id
     , MAX(CASE WHEN d.document_id = s.central_id
                THEN COALESCE(NULLIF(d.title, ''), SUBSTR(d.text, 1, 120)) END) AS title
     , s.central_id
     , MIN(CASE WHEN d.dated = 1 THEN d.published END) AS first_published
     , MAX(CASE WHEN d.dated = 1 THEN d.published END) AS last_published
     , COUNT(DISTINCT d.canonical_id)                  AS documents
  FROM {{ ref('nd_stories') }} AS s
  JOIN {{ ref('f_story_documents') }} AS f ON f.story_id = s.story_id
  JOIN {{ ref('dim_documents') }} AS d ON d.document_id = f.document_id
 GROUP BY s.story_id, s.central_id
