"""`apply`: runs an approved change on its tasks, or takes a recorded run back."""

from wizard.vendors.dts.commands.apply.command import apply

__all__ = ["apply"]
