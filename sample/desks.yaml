# Desks over the fictional sample. Try a rule first with `newsdesk search RULE`.
desks:
  latin_america:
    title: Latin America
    match: region:"Latin America"
  asia:
    title: Asia and Russia
    match: region:Asia OR country:Russia
  europe:
    match: (region:Europe -country:Russia) OR EU
  hydrogen:
    match: '("green hydrogen" OR electroly*) -stocks'
  energy:
    match: category:Energy OR source:grid_standards OR solar OR "wind farm" OR grid
  shipping:
    title: Ports and shipping
    match: about:"ports, ships and cargo"
  guests:
    title: Guests and forums
    match: (kind:review breakfast) OR kind:post
