"""Which documents are about a description."""

from newsdesk.errors import NewsdeskError
from newsdesk.records import Document
from newsdesk.store.model import Model


class Meaning:
    def __init__(self, model: Model) -> None:
        self.model = model

    def candidates(self, description: str) -> list[int]:
        raise NewsdeskError("about: needs a sentence model.")

    def verdicts(self, description: str, documents: list[Document]) -> dict[int, float]:
        raise NewsdeskError("about: needs a sentence model.")
