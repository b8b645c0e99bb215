"""The pages, static and live, and the server."""
