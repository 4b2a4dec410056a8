"""A task: everything about one replication job. Files, forms and revisions all become one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wizard.core.catalog.model import Format, Json, Product
from wizard.core.documents.draft import Draft, Intent
from wizard.core.documents.edits import unknown_key_rows
from wizard.core.documents.validate import is_wrong_on_any_route
from wizard.core.jsontext import as_text
from wizard.core.route import Route
from wizard.core.secrets import NO_ANSWERS, Answer, Answers, Redactor, reference_name
from wizard.core.secrets.answers import with_answer
from wizard.core.secrets.held_values import HeldValue, held_values, safe_key

# What the user typed into one form, by key. An edit of "" removes the key.
Edits = Mapping[str, Json]
# A change of a secret has two values, and one of them gets such a prefix to its variable's name.
NEW = "NEW_"
PREVIOUS = "PREVIOUS_"
FINISHED = "finished"  # the `running_phase` of a task whose phases have all ended
# Why a task that is in a phase was not getting on with it.
PAUSED = "paused"
FAILED = "failed"
RETRYING = "retrying"
LOCKED = "locked"
HALTS = (PAUSED, FAILED, RETRYING, LOCKED)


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
    # Which values are secrets and which are not, where the user has said so.
    answers: Answers = NO_ANSWERS
    # What the user says that the source has, as the vendor packs it. It is never sent.
    source_list: str = ""
    # The team's own words for it, as `parse_tags` gives them. They are never sent.
    tags: tuple[str, ...] = ()
    # The `phase` of the catalog's groups that the task was in when it was read, if that is known.
    # It moves on by itself, so it is never saved or compared.
    running_phase: str = field(default="", compare=False)
    halt: str = field(default="", compare=False)  # one of HALTS at that time, or ""

    @property
    def product(self) -> Product:
        return self.route.product

    @property
    def formats(self) -> list[Format]:
        """The formats that the task has a document for, or whose form was filled in."""
        every = self.product.formats.values()
        return [fmt for fmt in every if fmt.id in self.documents or fmt.id in self.edits]

    @property
    def is_known_to_exist(self) -> bool:
        """Whether it is a task that the vendor has already, and not one to create."""
        if self.intent is None:
            return bool(self.identity or self.running)
        return self.intent == "change"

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
            return Draft(
                fmt, self.route, edits, dict(self.details), intent=None, answers=self.answers
            )
        if fmt is self.product.identity:
            return Draft(
                fmt, self.route, edits, self._whole_identity(), intent=None, answers=self.answers
            )
        return Draft(
            fmt,
            self.route,
            edits,
            self.documents.get(fmt.id),
            intent=self.intent,
            baseline=self.baselines.get(fmt.id),
            running=self.running.get(fmt.id),
            answers=self.answers,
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

    def with_answer(self, answer: Answer) -> "Task":
        return replace(self, answers=with_answer(self.answers, answer))

    def without_secrets(self) -> "Task":
        """Return the task with a `$secret` reference in place of each secret."""
        forms = self.product.forms
        redactor = self.redactor()

        def kept(fmt: Format, value: Json, key: str = "") -> Json:
            return redactor.redact_to_keep(fmt, value, key, _has_error)

        def kept_by_format(by_format: Mapping[str, Json]) -> dict[str, Json]:
            return {name: kept(forms[name], value) for name, value in by_format.items()}

        documents = self.documents
        if self.intent != "change":
            documents = kept_by_format(documents)
        edits = {}
        for name, typed in self.edits.items():
            fmt = forms[name]
            # Pipelines know a secret by its name, so typing it again keeps that.
            if self.intent != "change":
                redactor.reused = _reference_names(fmt, documents.get(name))
            by_safe_key = {safe_key(key): value for key, value in typed.items()}
            edits[name] = {key: kept(fmt, value, key) for key, value in by_safe_key.items()}
        redactor.reused = {}
        # A document that has a baseline beside it, and no edits, is itself what the change sends.
        sent = {name for name in self.baselines if name in documents and not edits.get(name)}
        documents = {
            name: kept(forms[name], document) if name in sent else document
            for name, document in documents.items()
        }
        # What a change sends has the usual name by now, and what it replaces gets another.
        redactor.prefix_if_taken = PREVIOUS if self.intent == "change" else ""
        return replace(
            self,
            edits=edits,
            documents=kept_by_format(documents),
            baselines=kept_by_format(self.baselines),
            running=kept_by_format(self.running),
            details=kept(self.product.details, dict(self.details)),
            identity=kept(self.product.identity, dict(self.identity)),
        )

    def redactor(self) -> Redactor:
        """Return a redactor that gives out no name which the task uses already."""
        parts = (self.documents, self.details, self.identity, self.baselines, self.running)
        redactor = Redactor([dict(part) for part in (*parts, self.edits)], self.answers)
        if self.intent == "change":
            redactor.prefix_if_taken = NEW
        return redactor

    def redactor_for_undo(self, fmt: Format, changed_document: Json) -> Redactor:
        """Return one that keeps the names of the change's secrets from the earlier ones."""
        redactor = self.redactor()
        redactor.redact(fmt, changed_document)
        redactor.prefix_if_taken = PREVIOUS
        return redactor


def _reference_names(fmt: Format, document: Json) -> dict[str, str]:
    """Return the name of the reference that stands at each path which has one."""
    names = {}
    for held in held_values(fmt, document):
        if name := reference_name(held.value):
            names[held.path] = name
    return names


def _has_error(held: HeldValue) -> bool:
    return held.parameter is not None and is_wrong_on_any_route(held.parameter, held.value)


def _changed_rows(rows: list[Json], named: Mapping[str, Json], prefix: str) -> list[Json]:
    kept = []
    for row in rows:
        name = as_text(row.get("name", "")).strip().removeprefix(prefix)
        if name not in named:
            kept.append(row)
    added = [{"name": name, "value": as_text(named[name])} for name in named if named[name] != ""]
    return kept + added
