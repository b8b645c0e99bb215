tasks:
  vectors:
    type: python
    class: meaning.Vectors
    on_fail: no_skip  # desks compute what is missing
