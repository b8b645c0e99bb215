"""From values to the files that people read."""
