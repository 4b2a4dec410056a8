"""Backups that either database can write and read, and that open in every later release.

Tables and columns are taken from the migrations, so a new app needs no change here.
"""


class BackupError(Exception):
    """A backup or a restore was refused, or failed. Its text is a message for the operator."""
