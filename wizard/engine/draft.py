"""What the engine is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from wizard.catalog.conditions import State
from wizard.catalog.model import Format, Json, Parameter
from wizard.engine.findings import Finding, errors_in
from wizard.engine.layout import Other, Reading
from wizard.engine.route import Route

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
    earlier: Json = None  # the baseline of a change, where that is not the opened document
    running: Json = None  # all that the task has now, where the opened document is only a part

    @property
    def is_new(self) -> bool:
        return self.opened is None and self.intent == "create"


@dataclass(slots=True)
class Evaluation:
    draft: Draft
    opened: Reading
    route: Route  # the draft's, with what the document implies
    state: State
    applicable: dict[str, Parameter]  # with a partial route, also those that may apply
    values: dict[str, Json]
    others: dict[str, Other]
    findings: list[Finding]
    document: Json
    asides: dict[str, Json] = field(default_factory=dict)  # typed, but not part of the document
    outgoing: Json = None  # what is sent: the document or, for a change, what differs in it

    @property
    def format(self) -> Format:
        return self.draft.format

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.findings)
