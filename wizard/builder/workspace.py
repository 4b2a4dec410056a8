"""Everything that a user has entered, across a product's formats. It travels with the form."""

import re
import secrets
from dataclasses import dataclass, field, replace

from wizard.catalog.model import Format, Json
from wizard.engine.draft import Draft, Intent
from wizard.engine.jsontext import compact, parse
from wizard.engine.route import Route
from wizard.engine.secrets import Blanker

# Opened documents, the edits of them and the wrapping around both.
SLACK = 4


@dataclass
class Workspace:
    route: Route
    intent: Intent | None = "create"
    edits: dict[str, dict[str, Json]] = field(default_factory=dict)
    opened: dict[str, Json] = field(default_factory=dict)
    # Names the copy that the browser keeps for this tab.
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    def draft(self, fmt: Format) -> Draft:
        edits = self.edits.get(fmt.id, {})
        opened = self.opened.get(fmt.id)
        if fmt is not self.route.product.details:
            return Draft(fmt, self.route, edits, opened, self.intent)
        # Opened details name an existing task, whose IDs a new one must not take over.
        return Draft(fmt, self.route, edits, None if self.intent == "create" else opened, None)

    def dumps(self) -> str:
        return compact({name: getattr(self, name) for name in ("id", "intent", "edits", "opened")})

    def without_secrets(self, blanker: Blanker | None = None) -> "Workspace":
        blanker = blanker or Blanker([self.opened, self.edits])
        formats = self.route.product.forms
        opened = {name: blanker.blank(formats[name], held) for name, held in self.opened.items()}
        edits = {
            name: {key: blanker.blank(formats[name], typed, key) for key, typed in typing.items()}
            for name, typing in self.edits.items()
        }
        return replace(self, opened=opened, edits=edits)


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
        } if (
            re.fullmatch(r"\w{1,32}", name)
            and all(each in formats and isinstance(edits[each], dict) for each in edits)
            and all(each in formats and formats[each].fits(opened[each]) for each in opened)
        ):
            return Workspace(route, intent, edits, opened, name)
    raise ValueError("not a draft")
