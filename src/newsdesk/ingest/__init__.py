"""From outside bytes to entries: fetching, parsing and identity."""
