"""Words whose capitals alone cannot tell a name or an abbreviation from the ordinary word."""

from newsdesk.query.tokens import tokenise

# For these, a capital first letter is no sign of the abbreviation: "Who won?", but "Nato meets".
ORDINARY_WORDS = frozenset(
    tokenise("""
    a am an and are as at be but by can did do for go had has he her him his how if in is it its let
    may me my no not now of oh ok on one or our out see she so the to too up us was we who why will
    yes you all any new off per via ace act ad age aid aim air ant apple arc arm art ash ban bar bat
    bee bet bid bit block bolt boom box brain bush cab cap car care cart cat chip chips coin cop
    core cost crew cure cut dare dart dash date deal dog dot dream ear east eat end era eye face
    fair fan far fast fat fire fit flow fly fox fund gap gas gate gem get gift goal hat heat help
    hit hope hub ice idea jam jet job key kid lab lap law lead led life link lion live log mad map
    match meet mint mob net nice nest oil open orange pace pad pan pass path pay peace pen pet pie
    pin pit plan pop port post pot prism race ram rat rest rich rip rise run sad safe salt sap sat
    save sea seal set shell ship sin sky slack smart snap son sox spa star start stem step stop sun
    swift tag tap target team ten tip tips top toy trap tube turkey van vat visa war wasp wave web
    west win zoom
    """)
)
# Abbreviations that are no ordinary word, and are often written in small letters.
WRITTEN_EITHER_WAY = frozenset(
    tokenise("""
    ai app covid crypto dvd gif laser lidar pdf radar sim sms sonar suv tv ufo url usb wifi
    """)
)
