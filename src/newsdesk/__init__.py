"""newsdesk: more news than anyone can read, as one briefing."""

import os

__version__ = "0.3.0"

# The hub's client reports on its use unless told otherwise before it is imported.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1")
