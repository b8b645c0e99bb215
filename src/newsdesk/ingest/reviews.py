"""When two reviews are one, and which index keys bring them together."""

from functools import cache
from typing import NamedTuple

from newsdesk.ingest.review_keys import KEY_MASK, Review, review_keys
from newsdesk.records import Entry

SHORT_WORDS = 10  # two guests may well write the same text of fewer words
TELLING_WORDS = 20  # below this, another author or day still means another guest
FEW_WORDS = 10  # or a tenth of a long review
MAX_CUT_WORDS = 30
MAX_HOLDERS = 8  # of one key, which bounds the comparisons for a row

_AGREEING_WORDS = 3
_NEGATIONS = "not no never hardly non pas jamais nicht kein keine nie nunca não niet не нет 不 没"
_SPANS = (12, 16, 24, 32, 48, 64, 96, 128, 256, 512)


class Print(NamedTuple):
    """What is kept of one version of a review: a row of `logs_review_prints`."""

    print_id: int
    document_id: int
    canonical_id: int
    origin: int
    item: int
    external_id: int
    author: int
    day: int
    title: int
    rating: int
    wording: int
    signature: str


def origin_of(review: Review, collection_id: int) -> int:
    """One number for each source, known before a row's own source has an id."""
    return review.site ^ collection_id


def is_short(review: Review) -> bool:
    return len(review.signature) < SHORT_WORDS * review.unit


def is_copy(review: Review, origin: int, stored: Print) -> bool:
    if review.item != stored.item:
        return False
    if _differ(review.rating, stored.rating) and is_revision(review, origin, stored):
        return False
    other_author = _differ(review.author, stored.author)
    words = min(len(review.signature), len(stored.signature)) // review.unit
    if words < TELLING_WORDS and (other_author or _differ(review.day, stored.day)):
        return False
    if review.wording != stored.wording:
        if other_author and origin == stored.origin:
            return False
        if _is_negated(review, stored):
            return False
        if _has_grown(review, stored) and is_revision(review, origin, stored):
            return False
        return differ_by_cuts(review.signature, stored.signature, review.unit)
    if not is_short(review):
        return True
    if _differ(review.title, stored.title):
        return False
    if review.author and stored.author:
        return True
    same_crowd = is_counted(review) and not stored.author and review.day == stored.day
    return has_id_of(review, origin, stored) and not same_crowd


def has_id_of(review: Review, origin: int, stored: Print) -> bool:
    same_place = origin == stored.origin and review.item == stored.item
    return same_place and review.external_id == stored.external_id != 0


def is_revision(review: Review, origin: int, stored: Print) -> bool:
    """An id is often a row number, so it takes the author too, and the item or else the day.

    Where the text is the same but for a "not", either the id or the author is enough.
    """
    if origin == stored.origin and review.item == stored.item and _is_negated(review, stored):
        same_author = review.author == stored.author != 0
        if same_author and not _differ(review.external_id, stored.external_id):
            return True
        if has_id_of(review, origin, stored) and not _differ(review.author, stored.author):
            return True
    return (
        has_id_of(review, origin, stored)
        and review.author == stored.author != 0
        and (review.item != 0 or not _differ(review.day, stored.day))
    )


def _has_grown(review: Review, stored: Print) -> bool:
    """Whether it has all the stored words and more. Crawlers cut words, and only authors add."""
    remaining = iter(review.signature)
    is_longer = len(review.signature) > len(stored.signature)
    return is_longer and all(letter in remaining for letter in stored.signature)


def _is_negated(review: Review, stored: Print) -> bool:
    """Whether one has a "not" within it that the other lacks, and they are otherwise the same."""
    short, long = sorted((review.signature, stored.signature), key=len)
    if not 0 < len(long) - len(short) <= _AGREEING_WORDS or long.startswith(short):
        return False
    return short.translate(_negations()) == long.translate(_negations())


@cache
def _negations() -> dict[int, None]:
    return dict.fromkeys(map(ord, review_keys([Entry(text=_NEGATIONS)])[0].signature))


def is_counted(review: Review) -> bool:
    """Whether only counting tells a short review from the like ones of its day.

    A file that has three where two are stored brings one more, whatever their ids.
    """
    return is_short(review) and not review.author and bool(review.day or not review.external_id)


def differ_by_cuts(one: str, other: str, unit: int = 1) -> bool:
    """Whether two signatures differ by a few missing words, and by no replaced one."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    words, missing = len(long) // unit, len(long) - len(short)
    allowed = unit * min(max(FEW_WORDS, words // 10), MAX_CUT_WORDS, words * 2 // 5)
    if words < SHORT_WORDS or missing > allowed or one == other:
        return False
    if short in long or (missing and long.startswith(short[:-1])):  # a cut may leave half a word
        return True
    if _align(short, long, allowed):
        return True
    remaining = iter(long)  # cuts that lie too close together to align around
    return missing > 0 and all(letter in remaining for letter in short)


def _align(one: str, other: str, allowed: int) -> bool:
    """Each may lack words that the other has, but never at the same place."""
    cuts: list[str] = []
    while True:
        shared = _shared_start(one, other)
        one, other = one[shared:], other[shared:]
        if not one or not other:
            rest = one or other
            return len(rest) <= allowed and rest not in cuts
        reach = allowed + _AGREEING_WORDS
        in_one = one.find(other[:_AGREEING_WORDS], 0, reach)
        in_other = other.find(one[:_AGREEING_WORDS], 0, reach)
        if in_other < 0 and in_one < 0:
            return False
        if in_other < 0 or 0 < in_one < in_other:
            one, other, in_other = other, one, in_one
        cut, other = other[:in_other], other[in_other:]
        allowed -= len(cut)
        if allowed < 0 or cut in cuts:  # the same words twice were moved, not cut
            return False
        cuts.append(cut)


def _shared_start(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one.startswith(other[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low


def _differ(one: int, other: int) -> bool:
    return one != other and one != 0 and other != 0


def index_keys(review: Review, origin: int) -> list[int]:
    """The keys under which a review is both filed and sought."""
    wording = review.item ^ review.wording & KEY_MASK
    keys = [*review.anchors]
    if not is_short(review):
        keys.append(wording)
    else:
        keys.append(exact_key(review, origin))
        if review.author:
            keys.append(wording ^ review.author & KEY_MASK)
        if review.external_id:
            keys.append(wording ^ (review.external_id ^ origin) & KEY_MASK)
    if review.author and review.external_id:
        keys.append(review.item ^ (review.author ^ review.external_id ^ origin) & KEY_MASK)
    return keys


def overflow_keys(review: Review, origin: int) -> list[int]:
    """Narrower keys, for when many hold the usual ones: a template, or a text on many sites."""
    signature, pivot = review.signature, review.pivot
    keys = [exact_key(review, origin), *(key ^ origin & KEY_MASK for key in review.anchors)]
    keys.append(review.key(review.wording, review.author, review.day))
    stretches = (signature, signature[::-1], signature[pivot:], signature[pivot::-1])
    return keys + [
        review.key(stretch[:span])
        for stretch in stretches
        for span in _SPANS
        if span <= len(stretch)
    ]


def exact_key(review: Review, origin: int) -> int:
    return review.key(origin, review.wording, review.external_id, review.author, review.day,
                      review.title, review.rating)  # fmt: skip


def crowd_key(review: Review, origin: int) -> int:
    """Shared by the short reviews without an author that are alike in text and day."""
    return review.key("crowd", origin, review.wording, review.day)
