"""The small changes with which a crawler delivers a review again."""

import random

CHANGES = ("none", "case", "spacing", "read more", "end", "start", "both ends", "middle")


def changed(text: str, change: str, chance: random.Random) -> str:
    """The text as a crawler might deliver it another time."""
    words, cut = text.split(), chance.randint(1, 4)
    middle = chance.randrange(len(words))
    match change:
        case "case":
            return chance.choice([str.upper, str.lower, str.title])(text)
        case "spacing":
            return text.replace(" ", "  ", 3).replace(". ", ".").replace(", ", " ,\n")
        case "read more":
            return text + chance.choice([" Read more", "... Read more", "… Read More"])
        case "end":
            words = words[:-cut]
        case "start":
            words = words[cut:]
        case "both ends":
            words = words[cut : -chance.randint(1, 3)]
        case "middle":
            del words[middle : middle + cut]
    return " ".join(words) or text
