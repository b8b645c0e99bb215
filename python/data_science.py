from .base import NewsdeskTask, Result
from .lifecycle import current_run


class LanguageProcessing(NewsdeskTask):
    """Count letters, words and sentences in each new title."""

    writes = ("dim_documents_nlp",)

    def run(self) -> Result:
        from newsdesk.analysis.counts import count_titles

        self.process_new_documents(count_titles, into="dim_documents_nlp")
        return self.success()


class RenderCloud(NewsdeskTask):
    """Draw one word cloud overall and one per source."""

    writes = ("nd_clouds",)

    def run(self) -> Result:
        from newsdesk.stages.clouds import draw_clouds

        draw_clouds(self.stage)
        return self.success()


class Summaries(NewsdeskTask):
    """Read each new article of the feeds that ask for it, and keep only a summary."""

    writes = ("logs_summaries",)

    def run(self) -> Result:
        from newsdesk.stages.summaries import summarise_articles

        summarise_articles(self.stage, current_run().sources)
        return self.success()


class Countries(NewsdeskTask):
    """Tag each new document with the countries that it is about."""

    reads = ("dim_summaries",)
    writes = ("f_document_countries",)
    fields = {"country": "f_document_countries.country"}

    def run(self) -> Result:
        from newsdesk.stages.countries import tag_documents

        tag_documents(self.stage)
        return self.success()


class Stories(NewsdeskTask):
    """Group news documents that report the same event."""

    writes = ("f_story_documents", "nd_stories")

    def run(self) -> Result:
        from newsdesk.stages.stories import group_stories

        group_stories(self.stage)
        return self.success()


class SimilarItems(NewsdeskTask):
    """Find each reviewed item's ten nearest: sentences, phrases, vectors, then neighbours."""

    writes = ("f_similar_items", "nd_items", "nd_item_reviews")

    def run(self) -> Result:
        from newsdesk.stages.similar import find_similar_items

        find_similar_items(self.stage, self.info)
        return self.success()
