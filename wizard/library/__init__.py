"""Saved configurations: revisions, sharing and history."""
