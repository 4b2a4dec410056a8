"""Reads what users bring: a document in any of the wrappings that they find it in."""

from wizard.opening.reader import Opened, OpenError, open_document

__all__ = ["OpenError", "Opened", "open_document"]
