required_credentials:
  - warehouse

default_db: warehouse

# Each profile in settings.yaml overrides these. See docs/configuration.md.
parameters:
  config_dir: sample
  output_dir: output/dev
  user_prefix: ""
  schema: ""
  engine: local  # or spark: see docs/scale.md
  timezone: UTC
  language: en  # of the headline that speaks for a story told in several
  site_url: ""
  retention_days: for ever  # or the age at which documents are removed
  # Each is a name on the Hugging Face hub, a folder, or none: see docs/models.md
  sentence_model: sentence-transformers/all-MiniLM-L6-v2
  multilingual_model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

presets:
  modelling:
    type: autosql
    file_name: "{{ task.name }}.sql"
    materialisation: view
    destination:
      table: "{{ user_prefix }}{{ task.name }}"
