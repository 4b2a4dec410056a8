"""`pull`: writes each running task to a file, without its secrets."""

from wizard.vendors.dts.commands.pull.command import pull

__all__ = ["pull"]
