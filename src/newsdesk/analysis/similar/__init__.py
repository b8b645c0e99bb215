"""Items that reviewers describe alike: sentences, phrases, vectors, neighbours."""
