{% from 'sql/macros.sql' import ref -%}
-- One row per address: how many rows of dim_posts it wrote.
SELECT author_email
     , COUNT(*) AS posts
  FROM {{ ref('dim_posts') }}
 WHERE author_email IS NOT NULL
 GROUP BY author_email
