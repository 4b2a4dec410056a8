"""What a document holds beside the catalog's parameters: how it is edited, and what is said."""

from wizard.core.documents.unknown_keys.changes import (
    added_by_service,
    bare_if_possible,
    changes_for,
)
from wizard.core.documents.unknown_keys.check import findings
from wizard.core.documents.unknown_keys.fixes import moves

__all__ = ["added_by_service", "bare_if_possible", "changes_for", "findings", "moves"]
