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
    "KP": "N. Korea, N. Korean, 北朝鮮, КНДР",
    "KR": "S. Korea, S. Korean, 韓国",
    "KZ": "Kazakh",
    "NP": "Nepali",
    "PH": "Philippine",
    "PS": "Gazan",
    "RU": "Kremlin, Siberia, Chechnya, Chechen, Soviet, Soviet Union, USSR, U.S.S.R., РФ",
    "SA": "Saudi",
    "SE": "Swede",
    "SI": "Slovenian",
    "TJ": "Tajik",
    "TR": "Turk",
    "UA": "Kiev, Crimea, Donbas, Donetsk",
    "US": "US, U.S., U.S.A., America, White House, Pentagon, EE. UU., EEUU, EUA, США, "
    "アメリカ, 米国",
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
    Kawasaki, Samara, Suisse, Того, مالي, مالی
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
# After these, "US" in a headline of capitals is the pronoun.
BEFORE_PRONOUN = _words("tell tells help join give let show contact follow about like save")
ENGLISH_MARKERS = _words("the and to with for from after says at by how why what")
