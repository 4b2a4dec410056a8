"""Turns an evaluated draft into text that can be pasted or run. Nothing invalid leaves."""

from wizard.exports.base import Export, ExportError, Order, Output, Pair
from wizard.exports.registry import export, exports_for

__all__ = ["Export", "ExportError", "Order", "Output", "Pair", "export", "exports_for"]
