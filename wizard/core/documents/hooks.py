"""A format's own few rules: those that the catalog's conditions cannot say."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from wizard.core.catalog.model import Format
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import UnknownKey
from wizard.core.findings import Finding


class Rules(NamedTuple):
    # Returns the findings that concern several values at once.
    check: Callable[[Evaluation], Iterable[Finding]] = lambda result: ()
    # Returns the finding for a key outside the catalog, or None to get the general one.
    unknown_key_finding: Callable[[Evaluation, UnknownKey], Finding | None] = (
        lambda result, unknown: None
    )


def rules_for(fmt: Format) -> Rules:
    return fmt.product.vendor.rules.get(fmt.id, Rules())
