"""What people read, as values: documents, stories, search results, items and runs."""
