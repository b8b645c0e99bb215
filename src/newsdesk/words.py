"""Small helpers for the sentences that newsdesk writes."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 source`, `1,200 sources`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
