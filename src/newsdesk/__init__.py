"""newsdesk: more news than anyone can read, as one briefing."""

import os

__version__ = "0.3.0"

# These libraries report on their use unless told otherwise before they are imported.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
