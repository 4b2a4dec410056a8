"""A task: everything about one replication job. Files, forms and revisions all become one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wizard.core.catalog.model import Format, Json, Product
from wizard.core.documents import flatten
from wizard.core.documents.draft import Draft, Intent
from wizard.core.documents.edits import unknown_key_rows
from wizard.core.jsontext import as_text
from wizard.core.route import Route
from wizard.core.secrets import Redactor, reference_name

# What the user typed into one form, by key. An edit of "" removes the key.
Edits = Mapping[str, Json]


@dataclass(frozen=True, kw_only=True)
class Task:
    route: Route
    intent: Intent | None = "create"  # None keeps the documents as they stand
    # By format. Each is whole, even for a change.
    documents: Mapping[str, Json] = field(default_factory=dict)
    # The rest of the call: region, names, endpoints, start position.
    details: Mapping[str, Json] = field(default_factory=dict)
    # Names a task that exists at the vendor. A task to create never uses it.
    identity: Mapping[str, Json] = field(default_factory=dict)
    # By format: what a change starts from, where that is not the document itself.
    baselines: Mapping[str, Json] = field(default_factory=dict)
    # By format: all that the running task has, where the document holds only a part.
    running: Mapping[str, Json] = field(default_factory=dict)
    # By format, and for the details and the identity: what was typed on top of them.
    edits: Mapping[str, Edits] = field(default_factory=dict)

    @property
    def product(self) -> Product:
        return self.route.product

    @property
    def formats(self) -> list[Format]:
        """The formats that the task has a document for, or whose form was filled in."""
        every = self.product.formats.values()
        return [fmt for fmt in every if fmt.id in self.documents or fmt.id in self.edits]

    @property
    def call_form(self) -> Format:
        """The form that a call takes the rest of its arguments from."""
        if self.intent == "change" and self.product.identity.parameters:
            return self.product.identity
        return self.product.details

    def draft(self, fmt: Format) -> Draft:
        """Return one document of the task, or its details or identity, ready to be evaluated."""
        edits = self.edits.get(fmt.id, {})
        if fmt is self.product.details:
            return Draft(fmt, self.route, edits, dict(self.details), intent=None)
        if fmt is self.product.identity:
            return Draft(fmt, self.route, edits, self._whole_identity(), intent=None)
        return Draft(
            fmt,
            self.route,
            edits,
            self.documents.get(fmt.id),
            intent=self.intent,
            baseline=self.baselines.get(fmt.id),
            running=self.running.get(fmt.id),
        )

    def _whole_identity(self) -> dict[str, Json]:
        """Once a task is changed, it exists, so the IDs that it was created with now name it."""
        if self.intent != "change":
            return dict(self.identity)
        details = {**self.details, **self.edits.get(self.product.details.id, {})}
        names = self.product.identity.parameters
        created_with = {key: details[key] for key in names if details.get(key, "") != ""}
        return {**created_with, **self.identity}

    def with_edits(self, fmt: Format, edits: Edits) -> "Task":
        """Return the task with `edits` in place of all that was typed into that form."""
        return replace(self, edits={**self.edits, fmt.id: edits})

    def with_more_edits(self, fmt: Format, changes: Edits) -> "Task":
        """Return the task with `changes` typed too. A key that is typed as a row stays a row."""
        edits = dict(self.edits.get(fmt.id, {}))
        for rows_field in fmt.unknown_key_fields:
            rows = edits.get(rows_field.key)
            if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
                named = unknown_key_rows(fmt, rows_field, changes)
                edits[rows_field.key] = _changed_rows(rows, named, rows_field.prefix)
                changes = {
                    key: typed
                    for key, typed in changes.items()
                    if key == rows_field.key or fmt.field_key(key) != rows_field.key
                }
        return self.with_edits(fmt, {**edits, **changes})

    def form_of_detail(self, name: str) -> Format | None:
        """Return where a detail that is given by name belongs: an object list is a document."""
        fmt = self.product.formats.get(name)
        if fmt and fmt.whole:
            return fmt
        if self.intent != "create" and name in self.product.identity.parameters:
            return self.product.identity
        return self.product.details if name in self.product.details.parameters else None

    def without_secrets(self) -> "Task":
        """Return the task with a `$secret` reference in place of each secret."""
        forms = self.product.forms
        redactor = self.redactor()

        def redacted(by_format: Mapping[str, Json]) -> dict[str, Json]:
            return {name: redactor.redact(forms[name], by_format[name]) for name in by_format}

        documents = redacted(self.documents)
        baselines = redacted(self.baselines)
        running = redacted(self.running)
        details = redactor.redact(self.product.details, dict(self.details))
        identity = redactor.redact(self.product.identity, dict(self.identity))
        # Pipelines know a secret by its name, so typing it again keeps that. A change needs two.
        if self.intent != "change":
            for name, document in documents.items():
                redactor.reused |= _reference_names(forms[name], document)
        edits = {}
        for name, typed in self.edits.items():
            edits[name] = {key: redactor.redact(forms[name], typed[key], key) for key in typed}
        return replace(
            self,
            documents=documents,
            details=details,
            identity=identity,
            baselines=baselines,
            running=running,
            edits=edits,
        )

    def redactor(self) -> Redactor:
        """Return a redactor that gives out no name which the task uses already."""
        parts = (self.documents, self.details, self.identity, self.baselines, self.running)
        return Redactor([dict(part) for part in (*parts, self.edits)])


def _changed_rows(rows: list[Json], named: Mapping[str, Json], prefix: str) -> list[Json]:
    kept = []
    for row in rows:
        name = as_text(row.get("name", "")).strip().removeprefix(prefix)
        if name not in named:
            kept.append(row)
    added = [{"name": name, "value": as_text(named[name])} for name in named if named[name] != ""]
    return kept + added


def _reference_names(fmt: Format, document: Json) -> dict[str, str]:
    """Return the name of the reference that stands at each key which has one."""
    names = {}
    for key, value in flatten.read(fmt, document).values.items():
        if name := reference_name(value):
            names[key] = name
    return names
