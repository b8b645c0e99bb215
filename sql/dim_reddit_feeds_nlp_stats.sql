{% from 'sql/macros.sql' import ref -%}
-- One row per subreddit feed: how long its titles are.
SELECT source
     , AVG(title_letters)   AS average_letters
     , AVG(title_words)     AS average_words
     , AVG(title_sentences) AS average_sentences
  FROM {{ ref('dim_reddit_feeds_nlp') }}
 GROUP BY source
