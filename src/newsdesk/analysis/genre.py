"""Whether a headline reports something, or explains, pictures or rounds up what is known."""

import re

_NOT_A_REPORT = re.compile(
    r"""^\W*(?:why|how|what|(?-i:Who)\ (?:is|are|was)|inside|all\ about|a\ look\ at|photos?\ of)\b
      | ^\W*(?:opinion|analysis|explainer|comment|editorial|watch|listen|podcast|video|photos?
             |gallery|review|quiz|fact\ check)\ ?[:|–—-]
      | \b(?:in\ (?:pictures|photos|maps|charts)|explained|to\ know|key\ takeaways
           |list\ of\ key\ events|(?:your|daily|morning|evening)(?:\ \w+){0,2}\ briefing)\b
      | [?？]\W*$""",
    re.IGNORECASE | re.VERBOSE,
)


def is_report(title: str) -> bool:
    return not _NOT_A_REPORT.search(title)
