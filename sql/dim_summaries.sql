{% from 'sql/macros.sql' import ref -%}
-- One row per summarised canonical document: its latest summary.
SELECT l.document_id
     , l.summary
     , l.method
     , l.page_published
  FROM {{ ref('logs_summaries') }} AS l
 WHERE l.summary IS NOT NULL
   AND NOT EXISTS (SELECT 1
                     FROM {{ ref('logs_summaries') }} AS later
                    WHERE later.document_id = l.document_id
                      AND later.attempt_id > l.attempt_id
                      AND later.summary IS NOT NULL)
