"""What a revision stores: a route, an intent, documents and details, and never a secret."""

import json
from dataclasses import dataclass, fields
from functools import cached_property

from wizard.builder.workspace import Origin, Workspace
from wizard.core.catalog.model import Format, Json
from wizard.core.documents import flatten
from wizard.core.documents.change import baseline_of
from wizard.core.documents.draft import Evaluation, Intent
from wizard.core.documents.evaluate import evaluate
from wizard.core.findings import Finding
from wizard.core.jsontext import compact
from wizard.core.paths import ABSENT
from wizard.core.route import Route, make_route
from wizard.vendors import product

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
    asides: dict[str, dict[str, Json]]  # typed for checks only, such as a list of columns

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
        edits = {name: dict(typed) for name, typed in self.asides.items()}
        edits[self.route.product.details.id] = dict(self.details)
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
    def all_results(self) -> list[Evaluation]:
        return [*self.results, self.details_result]

    @property
    def errors(self) -> list[Finding]:
        return [error for result in self.all_results for error in result.errors]


def _belongs(result: Evaluation, visited: bool, shown: bool) -> bool:
    """A document that was only passed through comes along if it is complete as it starts."""
    draft = result.draft
    if draft.opened is not None:
        return True
    return bool(result.document and (draft.edits or shown or (visited and not result.errors)))


def _baseline(result: Evaluation) -> Json:
    """Without the unknown keys that the user removed, as one of them may have been a secret."""
    fmt, baseline = result.format, baseline_of(result)
    kept = flatten.read(fmt, result.document).paths
    gone = (key for key in flatten.read(fmt, baseline).unknown_keys if key not in kept)
    return flatten.write(fmt, baseline, dict.fromkeys(gone, ABSENT))


def content_of(workspace: Workspace, shown: Format) -> Content:
    """What saving `workspace` keeps. Edits that are hidden are not part of it."""
    safe = workspace.without_secrets()
    redactor, form = safe.redactor(), safe.route.product.details
    every = [evaluate(safe.draft(fmt)) for fmt in safe.route.product.formats.values()]
    kept = [r for r in every if _belongs(r, r.format.id in safe.edits, r.format is shown)]
    results = {r.format.id: r for r in kept or [r for r in every if r.format is shown]}
    asides = {
        name: {
            k: r.draft.edits[k]
            for k in r.check_only_values
            if r.format.parameters[k].type == "names"
        }
        for name, r in results.items()
    }
    return Content(
        product=safe.route.product.id,
        facts=every[0].route.values,
        intent=safe.intent,
        # Tidying can join harmless pieces into a secret, so look once more.
        documents={name: redactor.redact(r.format, r.document) for name, r in results.items()},
        baselines={name: _baseline(r) for name, r in results.items() if safe.intent == "change"},
        details=redactor.redact(form, evaluate(safe.draft(form)).document),
        asides={name: typed for name, typed in asides.items() if typed},
    )
