{% from 'sql/macros.sql' import ref -%}
-- One row per desk and day with a match, in the project's time zone. Copies count once.
SELECT desk
     , day
     , COUNT(*)           AS documents
     , day || ' ' || desk AS desk_day_key
  FROM {{ ref('f_desk_documents') }}
 WHERE dated = 1
 GROUP BY desk, day
