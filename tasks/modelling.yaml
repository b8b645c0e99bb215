# Each task builds the model sql/TASK.sql. `sayn test` checks the keys.
tasks:
  dim_documents:
    preset: modelling
    columns:
      - {name: document_id, tests: [unique, not_null]}
      - {name: canonical_id, tests: [not_null]}

  dim_documents_nlp_stats:
    preset: modelling
    columns:
      - {name: source, tests: [unique, not_null]}

  dim_feed_health:
    preset: modelling
    columns:
      - {name: source, tests: [unique, not_null]}

  f_document_categories:
    preset: modelling
    columns:
      - {name: document_id, tests: [not_null]}
      - {name: category_key, tests: [unique, not_null]}

  dim_reddit_feeds:
    preset: modelling
    columns:
      - {name: document_id, tests: [unique, not_null]}

  dim_reddit_feeds_nlp:
    preset: modelling
    columns:
      - {name: document_id, tests: [unique, not_null]}

  dim_reddit_feeds_nlp_stats:
    preset: modelling
    columns:
      - {name: source, tests: [unique, not_null]}

  dim_posts:
    preset: modelling
    columns:
      - {name: document_id, tests: [unique, not_null]}

  dim_authors:
    preset: modelling
    columns:
      - {name: author_email, tests: [unique, not_null]}
