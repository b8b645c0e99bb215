# no_skip: health and pages are written even when every source failed.
tasks:
  load_data:
    type: python
    class: extract.LoadData
    on_fail: no_skip

  load_collections:
    type: python
    class: extract.LoadCollections
    on_fail: no_skip
    parents: [load_data]  # so that ids follow the order of sources.yaml

  housekeeping:
    type: python
    class: extract.Housekeeping
    on_fail: no_skip
    parents: [load_collections]
    parameters:
      record_days: 30  # how long the records of runs and fetches are kept
