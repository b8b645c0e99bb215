from pathlib import Path

from .base import NewsdeskTask, Result
from .lifecycle import current_run


class Loader(NewsdeskTask):
    reads_documents = False
    writes = ("logs_documents", "logs_fetches", "nd_sources")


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


class Housekeeping(NewsdeskTask):
    """Trim SAYN's log and old records, and remove documents if the user set a retention period."""

    reads_documents = False
    writes = ("logs_documents",)

    def run(self) -> Result:
        from newsdesk.stages.housekeeping import keep_house

        keep_house(self.stage, Path(self.run_arguments["folders"]["logs"], "sayn.log"))
        return self.success()
