"""Readies `about:` before the first search asks for it."""

from contextlib import suppress

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.reading.session import reading_documents


def warm_models(profile: Profile) -> bool:
    """Load the models and read the history, unless that takes a download. Whether it was done."""
    with suppress(NewsdeskError), reading_documents(profile) as reader:
        from newsdesk.reading.meaning import Meaning

        meaning = Meaning(reader.model, _refuse_downloads)
        some = meaning.candidates("the news of the day")[:1]
        meaning.verdicts("the news of the day", reader.model.documents(some))
        return True
    return False


def _refuse_downloads(message: str) -> None:
    # A model that is not in the cache says so before it makes any request.
    if message.startswith(("preparing", "downloading")):
        raise NewsdeskError("it is not in the cache")
