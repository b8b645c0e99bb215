"""Small helpers for the sentences that newsdesk writes."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 source`, `1,200 sources`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def lead(text: str, length: int = 280) -> str:
    """The start of a text on one line, cut after a sentence or else a word. A cut is marked."""
    line = " ".join(text[: 4 * length].split())
    if len(line) <= length:
        return line + " …" * bool(text[4 * length :].strip())
    sentence_end = line.rfind(". ", length // 2, length)
    if sentence_end > 0 and line[sentence_end - 2 : sentence_end].islower():
        return line[: sentence_end + 1] + " …"
    word_end = line.rfind(" ", length // 2, length)
    return line[: word_end if word_end > 0 else length].rstrip(",;:") + "…"
