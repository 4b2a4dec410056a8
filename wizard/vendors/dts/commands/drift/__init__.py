"""`drift`: compares running tasks with files and approved revisions, and reports to the server."""

from wizard.vendors.dts.commands.drift.command import drift

__all__ = ["drift"]
