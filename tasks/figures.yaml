# Models of what the Python tasks found. Pages and commands read them.
tasks:
  dim_summaries:
    preset: modelling
    columns:
      - {name: document_id, tests: [unique, not_null]}

  dim_stories:
    preset: modelling
    columns:
      - {name: story_id, tests: [unique, not_null]}

  dim_items:
    preset: modelling
    columns:
      - {name: item, tests: [unique, not_null]}

  f_source_days:
    preset: modelling
    columns:
      - {name: source_day_key, tests: [unique, not_null]}

  f_desk_days:
    preset: modelling
    columns:
      - {name: desk_day_key, tests: [unique, not_null]}

  f_country_days:
    preset: modelling
    columns:
      - {name: country_day_key, tests: [unique, not_null]}

  f_language_days:
    preset: modelling
    columns:
      - {name: language_day_key, tests: [unique, not_null]}

  f_document_days:
    preset: modelling
    columns:
      - {name: day, tests: [unique, not_null]}
