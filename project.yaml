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
  site_url: ""
  retention_days: for ever  # or the age at which documents are removed
  sentence_model: Xenova/all-MiniLM-L6-v2  # or a folder, or none: see docs/stories.md

presets:
  modelling:
    type: autosql
    file_name: "{{ task.name }}.sql"
    materialisation: view
    destination:
      table: "{{ user_prefix }}{{ task.name }}"
