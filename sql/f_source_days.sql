{% from 'sql/macros.sql' import ref -%}
-- One row per source and day on which it published, in the project's time zone.
SELECT source
     , day
     , COUNT(*)             AS documents
     , day || ' ' || source AS source_day_key
  FROM {{ ref('nd_search_documents') }}
 WHERE dated = 1
 GROUP BY source, day
