tasks:
  desks:
    type: python
    class: publish.Desks
    on_fail: no_skip  # a mistake in one rule leaves the rest of the briefing standing

  site:
    type: python
    class: publish.Site

  exports:
    type: python
    class: publish.Exports
