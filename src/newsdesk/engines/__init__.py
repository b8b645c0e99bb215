"""Where batches of work run."""
