{% from 'sql/macros.sql' import ref -%}
-- One row per post in a group. Its text still holds the lines that it quotes.
SELECT document_id
     , canonical_id
     , source
     , author
     , author_email
     , title AS subject
     , organization
     , published
     , LENGTH(text) AS length
     , text
     , dated
  FROM {{ ref('dim_documents') }}
 WHERE kind = 'post'
