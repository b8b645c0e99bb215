"""Where things lie in the output folder."""

from newsdesk.files import file_name


def cloud_name(source: str) -> str:
    """The cloud of all news has no source."""
    return file_name(source) if source else "all"


def cloud_path(source: str) -> str:
    return f"clouds/{cloud_name(source)}_wordcloud.png"
