"""The work of each task: read the store, call pure functions, write the results."""
