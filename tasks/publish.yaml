tasks:
  desks:
    type: python
    class: publish.Desks
    on_fail: no_skip  # a mistake in one rule leaves the rest of the briefing standing

  site:
    type: python
    class: publish.Site
    on_fail: no_skip  # a folder that cannot be written holds up no digest

  exports:
    type: python
    class: publish.Exports

  digests:
    type: python
    class: publish.Digests
    parents: [site]  # so that its links lead somewhere
