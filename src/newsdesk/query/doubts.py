"""Queries that are valid, but look as if another search engine's habits had written them."""

import re

_QUOTED = re.compile(r'"[^"]*"')
_DOUBTS = [
    (re.compile(pattern), advice)
    for pattern, advice in (
        (
            r'(?<![^\s)"])(?!OR|AND|NOT)(?i:(?<=.)(?:or|and)|not)(?=[\s("]+[^\s)])',
            '"{0}" is searched for as a word. Write {upper} for the operator, or put it in quotes.',
        ),
        (
            r"(?<=\s)(?:near(?:/\d+)?|Near(?:/\d+)?|(?i:w|pre|adj|within)/\d+|ADJ\d*|AROUND)(?=[\s(])",
            '"{0}" is searched for as a word. For words close together, write NEAR or NEAR/5.',
        ),
        (
            r"(?<=\s)[-–—−]+(?=\s+\S)",
            'a "{0}" that stands alone is ignored. To exclude a word, let the minus touch it.',
        ),
        (r"(?<!\S)!\w+", '"{0}" finds that word. To exclude it, write a minus for the "!".'),
        (
            r"(?<!\w)\w+(?:\||[,;](?=[^\W\d]))\w+",
            '"{0}" is searched for as a phrase. For either word, write OR between them.',
        ),
        (r"(?<=\s)/(?=\s)", 'a "/" is ignored, so both words are needed. For either, write OR.'),
        (
            r"(?<![^\s(:])['‘]\w[^'‘’]* [^'‘’]*['’](?!\w)",
            "{0} is searched for word by word. A phrase needs double quotes.",
        ),
        (r"(?<!\w)\w+\?\w+(?![\w=])", 'the "?" in "{0}" is no wildcard. A * can end a word.'),
    )
]


def doubts_about(text: str) -> list[str]:
    unquoted = _QUOTED.sub('""', text)
    found = (
        advice.format(match[0], upper=match[0].upper())
        for pattern, advice in _DOUBTS
        for match in pattern.finditer(unquoted)
    )
    return list(dict.fromkeys(found))
