"""The English names of countries and of the UN's M49 regions. Light enough for every search."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from countryinfo import all_countries

# Names that the data lacks. The first is the one to show.
EVERYDAY_NAMES = {
    "AE": "United Arab Emirates, UAE",
    "BA": "Bosnia and Herzegovina, Bosnia, Bosnia-Herzegovina",
    "BQ": "Caribbean Netherlands, Bonaire",
    "BS": "Bahamas",
    "CD": "DR Congo, Democratic Republic of Congo, DRC, Congo-Kinshasa, Congo, Zaire",
    "CG": "Republic of the Congo, Republic of Congo, Congo Republic, Congo-Brazzaville",
    "CI": "Ivory Coast, Côte d'Ivoire",
    "CV": "Cape Verde, Cabo Verde",
    "CZ": "Czechia",
    "FK": "Falkland Islands, Falklands",
    "FM": "Micronesia",
    "GB": "United Kingdom, UK, Britain, Great Britain, England, Scotland, Wales, Northern Ireland",
    "GM": "Gambia",
    "KN": "Saint Kitts and Nevis, Saint Kitts",
    "KP": "North Korea, DPRK",
    "KR": "South Korea, Korea",
    "MF": "Saint Martin",
    "MK": "North Macedonia, Macedonia",
    "MM": "Myanmar, Burma",
    "MO": "Macau, Macao",
    "NL": "Netherlands, Holland",
    "PS": "Palestine, Palestinian Territories, Gaza, Gaza Strip, West Bank",
    "SX": "Sint Maarten",
    "SZ": "Eswatini",
    "TL": "East Timor, Timor-Leste",
    "TR": "Turkey, Türkiye",
    "TT": "Trinidad and Tobago, Trinidad",
    "US": "United States, USA, United States of America",
    "VA": "Vatican City, Vatican, Holy See",
    "VG": "British Virgin Islands",
    "VI": "US Virgin Islands",
}
EVERYDAY_REGIONS = {
    "Latin America": "Latin America and the Caribbean",
    "North America": "Northern America",
    "Southeast Asia": "South-eastern Asia",
    "East Asia": "Eastern Asia",
    "South Asia": "Southern Asia",
    "West Asia": "Western Asia",
    "North Africa": "Northern Africa",
    "East Africa": "Eastern Africa",
    "West Africa": "Western Africa",
    "Central Africa": "Middle Africa",
}
_EU = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK"
_GULF = "AE BH KW OM QA SA"
# Groups that the news speaks of and M49 lacks, under each of their names.
GROUPS = {
    "Middle East, Mideast": f"{_GULF} CY EG IL IQ IR JO LB PS SY TR YE",
    "Gulf, Gulf States, GCC": _GULF,
    "EU, European Union": _EU,
    "NATO": "AL BE BG CA CZ DE DK EE ES FI FR GB GR HR HU IS IT LT LU LV ME MK NL NO PL PT RO SE"
    " SI SK TR US",
    "G7": "CA DE FR GB IT JP US",
    "ASEAN": "BN ID KH LA MM MY PH SG TH TL VN",
    "Nordics, Nordic Countries": "DK FI IS NO SE",
    "Baltics, Baltic States": "EE LT LV",
    "Balkans": "AL BA BG GR HR ME MK RO RS SI XK",
}
M49_LEVELS = ("region", "subregion", "intermediateregion")
WITHDRAWN_CODES = {"AN", "CS"}


class Country(NamedTuple):
    code: str
    alpha3: str
    names: tuple[str, ...]  # the everyday name first
    regions: tuple[str, ...]
    adjectives: tuple[str, ...] = ()
    capital: str = ""
    provinces: tuple[str, ...] = ()
    population: int = 0
    spellings: tuple[str, ...] = ()  # official and native names


# ISO 3166 has no entry for it; XK is the code in common use.
KOSOVO = Country("XK", "XKX", ("Kosovo",), ("Europe", "Southern Europe"), ("Kosovar",), "Pristina")


@cache
def countries() -> dict[str, Country]:
    """Every country and territory, by its alpha-2 code."""
    found = {KOSOVO.code: KOSOVO}
    # Where the data holds a code twice, the fuller record comes last and wins.
    for record in sorted((country.info() for country in all_countries()), key=len):
        code = record.get("ISO", {}).get("alpha2")
        if not code or code in WITHDRAWN_CODES:
            continue
        everyday = EVERYDAY_NAMES[code].split(", ") if code in EVERYDAY_NAMES else []
        capital = record.get("capital")
        found[code] = Country(
            code,
            record["ISO"]["alpha3"],
            (*everyday, record["name"]),
            tuple(str(region) for level in M49_LEVELS if (region := record.get(level))),
            tuple(filter(None, (record.get("demonym") or "").split(","))),
            capital if isinstance(capital, str) else "",
            tuple(record.get("provinces") or ()),
            record.get("population") or 0,
            tuple(record.get("altSpellings") or ()),
        )
    return found


def country_code(name: str) -> str | None:
    """The alpha-2 code for a name, alias or ISO code, whatever its case and accents."""
    return _codes().get(_key(name))


def country_name(code: str) -> str:
    """The short everyday name. An unknown code stands for itself."""
    country = countries().get(code.upper())
    return country.names[0] if country else code


def country_names() -> list[str]:
    return sorted({name for country in countries().values() for name in country.names})


def region_countries(name: str) -> frozenset[str] | None:
    key = _key(name)
    return next((codes for region, codes in _regions().items() if _key(region) == key), None)


def region_names() -> list[str]:
    return sorted(_regions())


def _key(name: str) -> str:
    name = unicodedata.normalize("NFKD", name).casefold().replace("&", "and")
    return re.sub(r"^the\s|\W", "", re.sub(r"^st\b", "saint", name.strip()))


@cache
def _codes() -> dict[str, str]:
    known = countries().values()
    codes = {_key(name): c.code for c in known for name in c.spellings}
    codes |= {_key(name): c.code for c in known for name in (*c.names, c.alpha3, c.code)}
    codes.pop("", None)
    return codes


@cache
def _regions() -> dict[str, frozenset[str]]:
    members = defaultdict(set)
    for country in countries().values():
        for region in country.regions:
            members[region].add(country.code)
    regions = {region: frozenset(codes) for region, codes in members.items()}
    for names, codes in GROUPS.items():
        regions |= dict.fromkeys(names.split(", "), frozenset(codes.split()))
    return regions | {everyday: regions[name] for everyday, name in EVERYDAY_REGIONS.items()}
