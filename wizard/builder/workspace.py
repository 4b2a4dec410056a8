"""Everything that a user has entered, across a product's formats. It travels with the form."""

import re
import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents import flatten
from wizard.core.documents.draft import Draft, Intent
from wizard.core.jsontext import compact, parse
from wizard.core.route import Route
from wizard.core.secrets import Redactor, reference_name, speaks_of_secret

# Opened documents, the edits of them and the wrapping around both.
SLACK = 4
# The members that hold a document for each format.
SHELVES = ("opened", "baselines", "running")
INTENT_LABELS: dict[Intent | None, str] = {
    None: "Keep as it stands",
    "create": "Create a task",
    "change": "Change a running task",
}
# By their names in buttons and links.
INTENTS: dict[str, Intent | None] = {intent or "none": intent for intent in INTENT_LABELS}


class Origin(NamedTuple):
    """The saved revision that a workspace was opened from. It is the browser's word, no more."""

    configuration: int
    revision: int
    name: str


@dataclass
class Workspace:
    route: Route
    intent: Intent | None = "create"
    edits: dict[str, dict[str, Json]] = field(default_factory=dict)
    opened: dict[str, Json] = field(default_factory=dict)
    baselines: dict[str, Json] = field(default_factory=dict)
    origin: Origin | None = None
    running: dict[str, Json] = field(default_factory=dict)
    memo: dict[str, str] = field(default_factory=dict)  # what was typed on the Save page
    # Names the copy that the browser keeps for this tab.
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    def draft(self, fmt: Format) -> Draft:
        edits = self.edits.get(fmt.id, {})
        opened, baseline, running = (getattr(self, shelf).get(fmt.id) for shelf in SHELVES)
        if fmt is not self.route.product.details:
            return Draft(fmt, self.route, edits, opened, self.intent, baseline, running)
        # Opened details name an existing task, whose IDs a new one must not take over.
        return Draft(fmt, self.route, edits, None if self.intent == "create" else opened, None)

    def dumps(self) -> str:
        """Without the empty members, since this is sent with every keystroke."""
        kept = {name: getattr(self, name) for name in ("edits", *SHELVES, "origin", "memo")}
        return compact(
            {"id": self.id, "intent": self.intent} | {k: v for k, v in kept.items() if v}
        )

    def redactor(self) -> Redactor:
        return Redactor([self.edits, *(getattr(self, shelf) for shelf in SHELVES)])

    def without_secrets(self) -> "Workspace":
        redactor, formats = self.redactor(), self.route.product.forms
        opened, baselines, running = (
            {
                name: redactor.redact(formats[name], held)
                for name, held in getattr(self, shelf).items()
            }
            for shelf in SHELVES
        )
        # Pipelines know a secret by its name, so typing it again keeps that. A change needs two.
        for name in opened if self.intent != "change" else ():
            held = flatten.read(formats[name], opened[name]).values
            redactor.reused |= {key: ref for key in held if (ref := reference_name(held[key]))}
        edits = {
            name: {key: redactor.redact(formats[name], typed, key) for key, typed in typing.items()}
            for name, typing in self.edits.items()
        }
        memo = {name: text for name, text in self.memo.items() if not speaks_of_secret(text)}
        return replace(
            self, opened=opened, edits=edits, baselines=baselines, running=running, memo=memo
        )


def load_workspace(route: Route, text: str) -> Workspace:
    """Raises ValueError for text that `dumps` did not write."""
    if not text:
        return Workspace(route)
    formats, data = route.product.forms, parse(text, slack=SLACK)
    tables = (
        {name: data.get(name, {}) for name in ("edits", "memo", *SHELVES)}
        if isinstance(data, dict)
        else {}
    )
    match data:
        case {"id": str(name), "intent": "create" | "change" | None as intent} if (
            re.fullmatch(r"\w{1,32}", name)
            and all(isinstance(table, dict) for table in tables.values())
            and all(n in formats and isinstance(e, dict) for n, e in tables["edits"].items())
            and all(
                n in formats and formats[n].fits(d) for s in SHELVES for n, d in tables[s].items()
            )
            and all(isinstance(each, str) for each in tables["memo"].values())
        ):
            return Workspace(route, intent, origin=_origin(data.get("origin")), id=name, **tables)
    raise ValueError("not a draft")


def _origin(data: Json) -> Origin | None:
    match data:
        case [int(configuration), int(revision), str(name)] if min(configuration, revision) > 0:
            return Origin(int(configuration), int(revision), name)
    return None
