{% from 'sql/macros.sql' import ref -%}
-- One row per Reddit entry, with the counts of its title.
SELECT r.document_id
     , r.id
     , r.title
     , r.published
     , r.updated
     , r.link
     , r.source
     , n.title_letters
     , n.title_words
     , n.title_sentences
  FROM {{ ref('dim_reddit_feeds') }} AS r
  JOIN {{ ref('dim_documents_nlp') }} AS n USING (document_id)
