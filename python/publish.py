from newsdesk.phrasing import counted

from .base import NewsdeskTask, Result
from .lifecycle import current_run


class Desks(NewsdeskTask):
    """Index new documents, and route them by the rules in desks.yaml."""

    reads = ("nd_fields", "dim_summaries", "f_story_documents", "nd_vectors")
    writes = ("f_desk_documents", "nd_search_documents")

    def run(self) -> Result:
        from newsdesk.stages.desks import route_documents

        route_documents(self.stage, list(current_run().fields.values()))
        return self.success()


class Site(NewsdeskTask):
    """Write the pages and Atom feeds whose content changed."""

    reads = (
        *("f_desk_documents", "dim_stories", "dim_items", "f_similar_items", "nd_clouds"),
        *("dim_feed_health", "dim_documents_nlp_stats", "f_source_days", "f_desk_days"),
    )

    def run(self) -> Result:
        from newsdesk.stages.site import write_site

        write_site(self.stage)
        return self.success()


class Exports(NewsdeskTask):
    """Write each desk's documents as Avro, one file per day."""

    reads = ("f_desk_documents",)

    def run(self) -> Result:
        from newsdesk.stages.exports import write_exports

        write_exports(self.stage)
        return self.success()


class Digests(NewsdeskTask):
    """Send each desk's new stories, where and when desks.yaml says."""

    reads = ("f_desk_documents", "dim_stories", "dim_feed_health")

    def run(self) -> Result:
        from newsdesk.stages.digests import send_digests

        if sent := send_digests(self.stage):
            current_run().notes.append(f"Sent {counted(sent, 'digest')}.")
        return self.success()
