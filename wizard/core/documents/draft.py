"""What the engine is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Format, Json, Parameter
from wizard.core.documents.flatten import FlatDocument, UnknownKey
from wizard.core.findings import Finding, errors_in
from wizard.core.route import Route

Intent = Literal["create", "change"]


@dataclass(frozen=True, slots=True)
class Draft:
    """A document in the making: the opened one, if any, and the user's edits as typed.

    An edit of "" removes the key.
    """

    format: Format
    route: Route
    edits: Mapping[str, Json] = field(default_factory=dict)
    opened: Json = None
    intent: Intent | None = "create"
    baseline: Json = None  # the baseline of a change, where that is not the opened document
    running: Json = None  # all that the task has now, where the opened document is only a part

    @property
    def is_new(self) -> bool:
        return self.opened is None and self.intent == "create"


@dataclass(slots=True)
class Evaluation:
    draft: Draft
    opened: FlatDocument
    route: Route  # the draft's, with what the document implies
    state: State
    applicable: dict[str, Parameter]  # with a partial route, also those that may apply
    values: dict[str, Json]
    unknown_keys: dict[str, UnknownKey]
    findings: list[Finding]
    document: Json
    check_only_values: dict[str, Json] = field(
        default_factory=dict
    )  # typed, but not part of the document
    outgoing: Json = None  # what is sent: the document or, for a change, what differs in it

    @property
    def format(self) -> Format:
        return self.draft.format

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.findings)
