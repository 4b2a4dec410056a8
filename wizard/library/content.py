"""What a revision stores: a route, an intent, documents and details, and never a secret."""

import json
from dataclasses import dataclass, fields
from functools import cached_property

from wizard.builder.workspace import Origin, Workspace
from wizard.catalog import product
from wizard.catalog.model import Format, Json
from wizard.engine import layout
from wizard.engine.draft import Evaluation, Intent
from wizard.engine.evaluate import evaluate
from wizard.engine.findings import Finding
from wizard.engine.jsontext import compact
from wizard.engine.route import Route, make_route
from wizard.engine.secrets import Blanker

# Raise this when the stored shape changes, and have `loads` upgrade each older one.
STORED_VERSION = 1


@dataclass(frozen=True)
class Content:
    product: str
    facts: dict[str, str]
    intent: Intent | None
    documents: dict[str, Json]  # whole, even for a change
    baselines: dict[str, Json]
    details: dict[str, Json]

    def dumps(self) -> str:
        return compact({each.name: getattr(self, each.name) for each in fields(self)})

    @classmethod
    def loads(cls, version: int, text: str) -> "Content":
        if version != STORED_VERSION:
            raise ValueError(f"Stored format {version} needs a newer Replication Wizard.")
        return cls(**json.loads(text))

    @cached_property
    def route(self) -> Route:
        return make_route(product(self.product), self.facts)

    def workspace(self, origin: Origin | None = None) -> Workspace:
        """The documents as opened ones, so that each keeps what today's catalog does not know."""
        edits = {self.route.product.details.id: dict(self.details)}
        return Workspace(
            self.route, self.intent, edits, dict(self.documents), dict(self.baselines), origin
        )

    @cached_property
    def results(self) -> list[Evaluation]:
        """Each document, checked against today's catalog."""
        workspace, formats = self.workspace(), self.route.product.formats
        return [evaluate(workspace.draft(formats[name])) for name in self.documents]

    @cached_property
    def details_result(self) -> Evaluation:
        return evaluate(self.workspace().draft(self.route.product.details))

    @property
    def errors(self) -> list[Finding]:
        return [error for result in (*self.results, self.details_result) for error in result.errors]


def content_of(workspace: Workspace, shown: Format) -> Content:
    """What saving `workspace` keeps. Edits that are hidden are not part of it."""
    safe = workspace.without_secrets()
    blanker = Blanker([safe.opened, safe.edits, safe.baselines])
    route, documents, baselines = safe.route, {}, {}
    for fmt in route.product.formats.values():
        result = evaluate(safe.draft(fmt))
        draft = result.draft
        in_use = draft.opened is not None or draft.edits or fmt is shown
        # A document that was never looked at comes along only if it is complete as it starts.
        if (result.document or draft.opened is not None) and (in_use or not result.errors):
            # Tidying can join harmless pieces into a secret, so look once more.
            documents[fmt.id] = blanker.blank(fmt, result.document)
            route = result.route if draft.format.implying else route
            if safe.intent == "change":
                baselines[fmt.id] = draft.baseline or layout.write(fmt, None, {})
    form = route.product.details
    details = blanker.blank(form, evaluate(safe.draft(form)).document)
    documents = documents or {shown.id: layout.write(shown, None, {})}
    return Content(route.product.id, route.values, safe.intent, documents, baselines, details)
