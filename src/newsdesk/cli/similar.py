from typing import TYPE_CHECKING

import click

from newsdesk.cli import common
from newsdesk.phrasing import counted
from newsdesk.reading.session import reading, unchanging

if TYPE_CHECKING:
    from newsdesk.reading.items import ItemCard


@click.command()
@click.argument("name", nargs=-1)
@click.option("--word", help="List the words and phrases related to this one instead.")
@common.profile_option
@common.json_option
@click.option("--limit", type=click.IntRange(min=1), default=10, help="By default 10.")
def similar(
    name: tuple[str, ...], word: str | None, profile_name: str | None, as_json: bool, limit: int
) -> None:
    """Show the items whose reviews are most like this one's. A unique part of NAME is enough.

    \b
    Example: newsdesk similar skylark
             newsdesk similar --word breakfast
    """
    from newsdesk.reading.items import card_of, find_item, related_words

    if bool(name) == (word is not None):
        raise click.UsageError("Give either an item's NAME or --word.")
    with reading(common.announce_profile(profile_name)) as db, unchanging(db):
        if word is not None:
            _print_words(related_words(db, word, limit), as_json)
            return
        card = card_of(db, find_item(db, " ".join(name)))
    card = card._replace(neighbours=card.neighbours[:limit])
    if as_json:
        common.print_json(_rows(card))
    else:
        _print_card(card)


def _print_words(words: list[tuple[str, float]], as_json: bool) -> None:
    if as_json:
        common.print_json([{"word": word, "score": score} for word, score in words])
    else:
        common.print_table([("Word", "Score"), *((word, f"{score:.2f}") for word, score in words)])


def _rows(card: "ItemCard") -> list[dict[str, object]]:
    return [
        {
            "item": card.figures.item,
            "similar_item": neighbour.figures.item,
            "rank": rank,
            "score": neighbour.score,
            "shared_phrases": neighbour.shared,
            "similar_item_rating": neighbour.figures.average_rating,
            "average_rating": card.figures.average_rating,
            "distinctive_phrases": card.distinctive,
        }
        for rank, neighbour in enumerate(card.neighbours, 1)
    ]


def _print_card(card: "ItemCard") -> None:
    item, reviews, rating, _ = card.figures
    rated = "" if rating is None else f", average rating {rating:.1f}"
    common.say(f"{item}: {counted(reviews, 'review')}{rated}")
    if card.distinctive:
        common.say(f"Distinctive: {', '.join(card.distinctive)}")
    common.say()
    if not card.neighbours:
        common.say("There is nothing to compare it with yet.")
        return
    rows = [("Similar item", "Score", "Rating", "Shared phrases")]
    for (other, _, rating, _), score, shared in card.neighbours:
        rows.append(
            (other, f"{score:.2f}", "" if rating is None else f"{rating:.1f}", ", ".join(shared))
        )
    has_ratings = any(row[2] for row in rows[1:])
    common.print_table([row if has_ratings else row[:2] + row[3:] for row in rows])
