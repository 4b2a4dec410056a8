"""Saves the tasks of several files as configurations at once."""
