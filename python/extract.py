from .base import NewsdeskTask, Result
from .lifecycle import current_run


class Loader(NewsdeskTask):
    reads_documents = False
    writes = ("logs_documents", "logs_fetches", "sources")


class LoadData(Loader):
    """Read every feed, and log the entries that are new or edited."""

    def run(self) -> Result:
        from newsdesk.stages.load import load_feeds

        load_feeds(self.stage, current_run().sources)
        return self.success()


class LoadCollections(Loader):
    """Read the collections' new and changed files into the same log."""

    def run(self) -> Result:
        from newsdesk.stages.load import load_collections

        load_collections(self.stage, current_run().sources)
        return self.success()
