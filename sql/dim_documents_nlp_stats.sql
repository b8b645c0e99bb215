{% from 'sql/macros.sql' import ref -%}
-- One row per source: how long its headlines are.
SELECT d.source
     , AVG(n.title_letters)   AS average_letters
     , AVG(n.title_words)     AS average_words
     , AVG(n.title_sentences) AS average_sentences
  FROM {{ ref('dim_documents') }} AS d
  JOIN {{ ref('dim_documents_nlp') }} AS n USING (document_id)
 GROUP BY d.source
