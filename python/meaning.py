from .base import NewsdeskTask, Result
from .lifecycle import current_run


class Vectors(NewsdeskTask):
    """Keep the sentence vectors that desks with `about:` need."""

    writes = ("nd_vectors",)

    def run(self) -> Result:
        from newsdesk.stages.vectors import keep_vectors

        keep_vectors(self.stage, list(current_run().fields.values()))
        return self.success()
