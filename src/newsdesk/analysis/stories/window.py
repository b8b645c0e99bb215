"""The limits in time and size within which headlines are compared."""

IDLE_HOURS = 72  # a story takes nothing from further away than this
MAX_STORY_HOURS = 7 * 24  # without an age limit a long-running topic becomes one story
MAX_BATCH = 2_000  # new headlines grouped at once
MAX_WINDOW = 20_000  # earlier headlines that a batch is compared with
