"""A format's own few rules: those that the catalog's conditions cannot say.

A format names its module with `rules`. The module defines any of the hooks in `Rules`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from wizard.catalog.model import Format, Json
from wizard.engine.draft import Evaluation
from wizard.engine.findings import Finding
from wizard.engine.layout import Other
from wizard.engine.route import Route


class Pasted(NamedTuple):
    edits: dict[str, Json]  # empty if a finding is an error
    findings: list[Finding]


class Rules(NamedTuple):
    # Findings across several values.
    check: Callable[[Evaluation], Iterable[Finding]] = lambda result: ()
    # The finding for a key outside the catalog, in place of the general one.
    stray: Callable[[Evaluation, Other], Finding | None] = lambda result, other: None
    # Edits from text in the vendor's own notation.
    paste: Callable[[Format, Route, str], Pasted] | None = None


@cache
def rules_for(fmt: Format) -> Rules:
    if not fmt.rules:
        return Rules()
    module = import_module(f"{__name__}.{fmt.rules}")
    return Rules(**{hook: getattr(module, hook) for hook in Rules._fields if hasattr(module, hook)})
