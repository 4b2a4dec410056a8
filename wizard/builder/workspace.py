"""Everything that a user has entered, across a product's formats. It travels with the form."""

import re
import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wizard.catalog.model import Format, Json
from wizard.engine import layout
from wizard.engine.draft import Draft, Intent
from wizard.engine.jsontext import compact, parse
from wizard.engine.route import Route
from wizard.engine.secrets import Blanker, reference_name

# Opened documents, the edits of them and the wrapping around both.
SLACK = 4


class Origin(NamedTuple):
    """The saved revision that a workspace was opened from. It is the browser's word, no more."""

    configuration: int
    revision: int
    latest: int  # the newest revision at that moment
    name: str


@dataclass
class Workspace:
    route: Route
    intent: Intent | None = "create"
    edits: dict[str, dict[str, Json]] = field(default_factory=dict)
    opened: dict[str, Json] = field(default_factory=dict)
    baselines: dict[str, Json] = field(default_factory=dict)
    origin: Origin | None = None
    # Names the copy that the browser keeps for this tab.
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    def draft(self, fmt: Format) -> Draft:
        edits = self.edits.get(fmt.id, {})
        opened = self.opened.get(fmt.id)
        if fmt is not self.route.product.details:
            return Draft(fmt, self.route, edits, opened, self.intent, self.baselines.get(fmt.id))
        # Opened details name an existing task, whose IDs a new one must not take over.
        return Draft(fmt, self.route, edits, None if self.intent == "create" else opened, None)

    def dumps(self) -> str:
        kept = ("id", "intent", "edits", "opened", "baselines", "origin")
        return compact({name: getattr(self, name) for name in kept})

    def without_secrets(self) -> "Workspace":
        blanker = Blanker([self.opened, self.edits, self.baselines])
        formats = self.route.product.forms
        opened, baselines = (
            {name: blanker.blank(formats[name], held) for name, held in documents.items()}
            for documents in (self.opened, self.baselines)
        )
        # Pipelines know a secret by its name, so typing it again keeps that. A change needs two.
        for name in opened if self.intent != "change" else ():
            held = layout.read(formats[name], opened[name]).values
            blanker.reused |= {key: ref for key in held if (ref := reference_name(held[key]))}
        edits = {
            name: {key: blanker.blank(formats[name], typed, key) for key, typed in typing.items()}
            for name, typing in self.edits.items()
        }
        return replace(self, opened=opened, edits=edits, baselines=baselines)


def load_workspace(route: Route, text: str) -> Workspace:
    """Raises ValueError for text that `dumps` did not write."""
    if not text:
        return Workspace(route)
    formats = route.product.forms
    match parse(text, SLACK):
        case {
            "id": str(name),
            "intent": "create" | "change" | None as intent,
            "edits": dict(edits),
            "opened": dict(opened),
            "baselines": dict(baselines),
            "origin": None | [int(), int(), int(), str()] as origin,
        } if (
            re.fullmatch(r"\w{1,32}", name)
            and all(each in formats and isinstance(edits[each], dict) for each in edits)
            and all(
                n in formats and formats[n].fits(d)
                for n, d in [*opened.items(), *baselines.items()]
            )
        ):
            return Workspace(
                route,
                intent,
                edits,
                opened,
                baselines,
                Origin._make(origin) if origin else None,
                name,
            )
    raise ValueError("not a draft")
