"""Newsletters: read from an IMAP folder, and turned into news without their trimmings."""
