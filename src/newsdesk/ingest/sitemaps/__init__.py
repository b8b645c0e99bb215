"""Sitemaps as feeds: reading one, choosing what is recent in it, and fetching what it lacks."""
