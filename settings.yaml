# This file holds no secret. Tokens go in .env, and URLs read them as ${NAME}.
default_profile: dev

profiles:
  dev:  # the fictional sample
    credentials:
      warehouse: dev_db
    parameters:
      config_dir: sample
      output_dir: output/dev

  prod:  # your own sources
    credentials:
      warehouse: prod_db
    parameters:
      config_dir: config
      output_dir: output/prod

  cluster:  # the same sources on PostgreSQL and Spark: see docs/scale.md
    credentials:
      warehouse: cluster_db
    parameters:
      config_dir: config
      output_dir: output/cluster
      schema: public
      engine: spark

credentials:
  dev_db:
    type: sqlite
    database: dev.db

  prod_db:
    type: sqlite
    database: prod.db

  cluster_db:  # PGHOST, PGDATABASE, PGUSER and libpq's other variables say where
    type: postgresql
