"""What `evaluate` is given, and what it gives back.

There are four ways to say "no value", and each has one place:

- `""` is an edit: the field is empty, so the key is removed. In a document it is just a string.
- `None` stands in place of a whole document: there is none. In a document it is JSON's null.
- `ABSENT` stands in place of one key's value: the document does not have the key.
- `NOTHING` is for conditions: the fact or key is known to have no value.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Format, Json, Parameter
from wizard.core.documents.flatten import FlatDocument, UnknownKey
from wizard.core.findings import Finding, errors_in
from wizard.core.route import Route
from wizard.core.secrets import NO_ANSWERS, Answers

Intent = Literal["create", "change"]


@dataclass(frozen=True, slots=True)
class Draft:
    """A document in the making: the opened one, if any, and the user's edits."""

    format: Format
    route: Route
    # What was typed for each key. "" removes the key, and JSON's null is taken for "".
    edits: Mapping[str, Json] = field(default_factory=dict)
    opened: Json = None
    intent: Intent | None = "create"  # None only checks the document
    baseline: Json = None  # the baseline of a change, where that is not the opened document
    running: Json = None  # all that the task has now, where the opened document is only a part
    answers: Answers = NO_ANSWERS  # which values are secrets, where the user has said so

    @property
    def is_new(self) -> bool:
        return self.opened is None and self.intent == "create"


@dataclass(frozen=True, kw_only=True, slots=True)
class Evaluation:
    """All that follows from a draft."""

    draft: Draft
    opened: FlatDocument  # the opened document, before any edit
    route: Route  # the draft's, with what the document implies
    state: State  # what conditions see of the route and the values
    applicable: Mapping[str, Parameter]  # with a partial route, also those that may apply
    values: Mapping[str, Json]  # of each parameter that the document has, applicable or not
    check_only_values: Mapping[str, Json]  # typed, but not part of the document
    unknown_keys: Mapping[str, UnknownKey]
    # For each parameter whose first entry was removed, the key `[n]` of the repeat that now
    # gives its value.
    promoted: Mapping[str, str]
    document: Json
    outgoing: Json  # what is sent: the document or, for a change, what differs in it
    findings: list[Finding]  # worst first; a key can have several
    has_stand_ins: bool = False  # some of the document is only known at run time
    # The parameters that the document does not show, and that a stand-in may bring.
    may_be_set: frozenset[str] = frozenset()
    # The unknown keys that share one finding, and so need no line of their own.
    folded_keys: frozenset[str] = frozenset()
    # Costly results that a format's rules share between its findings, its undo and its calls.
    worked_out: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    @property
    def format(self) -> Format:
        return self.draft.format

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.findings)
