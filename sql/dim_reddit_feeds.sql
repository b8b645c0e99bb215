{% from 'sql/macros.sql' import ref -%}
-- One row per entry of a Reddit feed, known by the kind of id that Reddit gives a post.
SELECT document_id
     , external_id AS id
     , title
     , published
     , updated
     , COALESCE(comments_link, link) AS link
     , source
  FROM {{ ref('dim_documents') }}
 WHERE SUBSTR(external_id, 1, 3) = 't3_'
