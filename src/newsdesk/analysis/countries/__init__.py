"""Which countries a document is about, and what countries and regions are called."""
