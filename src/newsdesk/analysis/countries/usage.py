"""How news uses place names: what the data packages do not know."""


def _names(text: str) -> frozenset[str]:
    return frozenset(" ".join(name.split()) for name in text.split(","))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Abbreviations, adjectives and regions. One that is written in capitals only matches in capitals.
ALIASES = {
    "AE": "U.A.E.",
    "AR": "Argentine, Argentinian",
    "BD": "Dacca",
    "CD": "Congolese, RDC",
    "CN": "Tibet, Tibetan, Peking",
    "DE": "Bavaria, Bavarian, Saxony, Frankfurt, Bundestag, Bundesbank, Bundesliga",
    "CH": "Geneva, Zurich",
    "EC": "Ecuadorian",
    "ES": "Catalonia, Catalan, Spaniard",
    "FR": "Normandy, Corsica, Provence, Marseille, Parisian, Frenchman",
    "GB": "U.K., Briton, Scottish, Welsh, Brexit, Downing Street",
    "IN": "Bombay, Bangalore, Calcutta",
    "IS": "Icelandic",
    "IL": "Tel Aviv, Knesset",
    "IT": "Sicily, Sicilian, Sardinia, Tuscany, Lombardy, Milan",
    "KG": "Kyrgyz",
    "KP": "N. Korea, N. Korean",
    "KR": "S. Korea, S. Korean",
    "KZ": "Kazakh",
    "NP": "Nepali",
    "PH": "Philippine",
    "PS": "Gazan",
    "RU": "Kremlin, Siberia, Chechnya, Chechen, Soviet, Soviet Union, USSR, U.S.S.R.",
    "SA": "Saudi",
    "SE": "Swede",
    "SI": "Slovenian",
    "TJ": "Tajik",
    "TR": "Turk",
    "UA": "Kiev, Crimea, Donbas, Donetsk",
    "US": "US, U.S., U.S.A., America, White House, Pentagon, EE. UU., EEUU, EUA",
    "UZ": "Uzbek",
    "ZA": "S. Africa, S. African",
}
# Phrases that hold a country's name and are about something else.
NOT_COUNTRIES = _names("""
    Latin America, Latin American, South America, South American, North America, North American,
    Central America, Central American, Indian Ocean, American Indian, West Indian, Guinea Pig,
    French Fries, French Fry, French Toast, Dutch Oven, German Shepherd, Swiss Chard, Cold Turkey,
    Brussels Sprout, Panama Hat, Russian Roulette, Nail Polish, Paris Hilton, Jack London,
    Gulf of Mexico, South China Sea, East China Sea, Prince of Wales, Princess of Wales, Air Jordan,
    Green Chile, Red Chile, Wild Turkey, Young Turk, Native American, French Horn, Irish Coffee
""")
INSIDE_THE_US = _names("New England, New York City, Washington")
# In the data, but mostly an ordinary word or a person.
NOT_PLACES = _names("""
    Island, Chili, Suede, Grenade, Granada, Reunion, Maurice, Mauricio, Dominique, Salvador, Franca,
    Victoria, Acre, Para, Marche, Male, Hamilton, Douglas, Stanley, Kingston, Georgetown, Sucre,
    Wellington, Nassau, Phoenix, Sophia, Christiania, Roma, Medina, Leon, Cali, Natal, Columbia,
    San Jose, Birmingham, Cordoba, Valencia, Rosario, Tabasco, Chihuahua, Guerrero, Hidalgo, Kobe,
    Kawasaki, Samara, Suisse
""")
# Places that are also people: even a headline in capitals must give them room.
PERSONAL_NAMES = _names("""
    Jordan, Chad, Georgia, Holland, Sofia, Santiago, Lima, Sydney, Adelaide, Alexandria, Virginia,
    Milan, Montserrat, Jersey
""")
# Names that are the country only if one of these words stands in the same document...
NEEDS_CUE = {
    "georgia": _words(
        "tbilisi caucasus abkhazia ossetia russia russian armenia azerbaijan nato eu"
    ),
    "georgian": _words("tbilisi caucasus abkhazia ossetia russia russian parliament dream eu"),
    "jersey": _words("guernsey helier"),
}
# ...and names that are not, if one of these does.
_FOOD = _words("""
    roast roasted roasting recipe recipes thanksgiving gravy stuffing sandwich sandwiches burger
    burgers cook cooking brine leftover leftovers pepper peppers sauce
""")
SPOILED_BY = {"turkey": _FOOD, "turkeys": _FOOD, "chile": _FOOD}

# A capitalised word that follows a place without making it part of another name.
CIVIC_WORDS = _words("""
    mayor governor gov police airport university city state province stock olympics marathon summit
    court king president prime government army monday tuesday wednesday thursday friday saturday
    sunday
""")
# These make a place at home out of any name: Turkey Creek, Lebanon County, Mount Lebanon...
LOCAL_FEATURES = _words("""
    creek county township parish borough avenue ave boulevard blvd lane pond brook gulch hollow
    fork springs bayou knob butte elementary
""")
BEFORE_FEATURE = _words("mount mt fort")
# ...and so do these, except in Title Case, where they may be the story: India Bridge Collapses.
COMMON_FEATURES = _words("""
    street road drive park lake hill hills ridge grove point beach basin quarter square trail
    canyon falls mountain run wells
""")
LOCAL_BODIES = ("high school", "middle school", "school district", "city council", "town council")
HONORIFICS = _words("mr mrs ms dr prof sgt")
ROLES = _words("""
    actor actress singer rapper writer author artist coach judge officer detective deputy sheriff
    attorney lawyer pastor rabbi teacher student resident suspect defendant victim named
""")
# Two names before one of these are its parties: Israel Hamas war.
EVENTS = _words("""
    war conflict ceasefire truce deal talk tension clash crisis border relation attack strike
    summit visit dispute hostage peace latest live update news
""")
# A country's name before one of these is the country: Japan Airlines, Israel Defense Forces.
INSTITUTIONS = CIVIC_WORDS | _words("""
    air airline airway bank daily today post times herald news radio media open cup tour grand prix
    team club league union party congress senate council cabinet embassy navy military coast border
    guard defense defence foreign finance interior health energy trade war peace prize fund group
    inc corp ltd power oil gas steel rail railway telecom mobile life motor express central federal
    supreme high first chief leader premier queen prince crown coach captain day week world east
    west north south strait canal sea river valley gulf bay island peninsula museum institute
    society study research policy act deal forum centre center house office bureau agency service
    force aerospace cricket football rugby women men meteorological space earthquake weather food
    tech
""")
# The country names that are common first names, even in Title Case or another language.
GIVEN_NAMES = _words("israel india kenya")
# After these, "US" in a headline of capitals is the pronoun.
BEFORE_PRONOUN = _words("tell tells help join give let show contact follow about like save")
ENGLISH_MARKERS = _words("the and to with for from after says at by how why what")
