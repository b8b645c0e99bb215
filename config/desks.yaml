# Who needs what. Try a rule first with `newsdesk search -p prod RULE`; docs/queries.md has the
# language. A new or changed rule applies to all history on the next run.
desks:
  latin_america:
    title: Latin America
    match: region:"Latin America"
  asia:
    title: Asia and Russia
    match: region:Asia OR country:Russia
  africa:
    match: region:Africa
  europe:
    match: (region:Europe -country:Russia) OR EU OR NATO
  energy:
    title: Energy and climate
    match: climate OR emission OR renewable OR solar OR hydrogen OR OPEC OR "wind farm" OR "oil price"
  trade:
    match: tariff OR sanction OR "trade deal" OR "export controls" OR WTO
