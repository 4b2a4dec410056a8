"""Submitting a revision, the queue, and decisions."""
