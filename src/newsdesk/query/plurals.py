"""English plurals. Queries are widened and the index is left alone, so quotes can be exact."""

_IRREGULAR = {
    "child": "children",
    "criterion": "criteria",
    "foot": "feet",
    "goose": "geese",
    "mouse": "mice",
    "person": "people",
    "phenomenon": "phenomena",
    "quiz": "quizzes",
    "tooth": "teeth",
}
_VES = ("life", "wife", "knife", "half", "calf", "elf", "wolf", "leaf", "loaf", "thief")
# With an ending these become other words: news, uses, its, goods.
_NO_PLURAL = frozenset({"new", "us", "it", "hi", "ha", "wa", "doe", "good", "the", "on", "to"})


def plurals(word: str) -> list[str]:
    """The forms that the plural may take. One that is no word costs nothing: it finds nothing."""
    if len(word) < 2 or word in _NO_PLURAL or not (word.isascii() and word.isalpha()):
        return []
    forms = [word + ("es" if word.endswith(("s", "x", "z", "sh")) else "s")]
    if word in _IRREGULAR:
        forms.append(_IRREGULAR[word])
    elif word.endswith(("ch", "o")):  # churches and epochs, embargoes and photos
        forms.append(word + "es")
    elif word.endswith("y") and word[-2] not in "aeiou":
        forms.append(word[:-1] + "ies")
    elif word.endswith("sis"):
        forms.append(word[:-2] + "es")
    elif word.endswith("man") and word not in ("oman", "roman"):
        forms.append(word[:-2] + "en")
    elif word.endswith(_VES):
        forms.append(word.removesuffix("e")[:-1] + "ves")
    return forms
