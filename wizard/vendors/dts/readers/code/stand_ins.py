"""Gives some unresolved values the form that the wizard has for them already."""

from collections.abc import Mapping
from dataclasses import replace

from wizard.core.catalog.model import Format, Json
from wizard.core.findings import Finding
from wizard.core.readers.opened import OpenedTask
from wizard.core.secrets import Answer
from wizard.core.secrets.held_values import HeldValue, Walk, held_values
from wizard.core.secrets.references import NAME, REFERENCE, references, variable_name
from wizard.core.stand_ins import holds_stand_in
from wizard.core.unresolved import unresolved_note
from wizard.core.values import value_type_of
from wizard.sources.blocks import Block
from wizard.sources.values import Unresolved
from wizard.vendors.dts.calls.fields import DB_LIST_VARIABLE, variables_of_detail

# By stand-in.
Met = Mapping[str, Unresolved]


def with_references(opened: OpenedTask, met: Met) -> OpenedTask:
    """Put a `$secret` reference where a secret is unresolved, since an export can fill that."""
    if not met:
        return opened
    task = opened.task
    notes: list[Finding] = []

    def as_reference(held: HeldValue) -> Json:
        unresolved = met.get(held.value) if isinstance(held.value, str) else None
        if unresolved is None or not _is_secret(held, unresolved):
            return held.value
        notes.append(unresolved_note(held.path, [unresolved.name])._replace(document=held.document))
        has_name = NAME.fullmatch(unresolved.variable)
        return {REFERENCE: unresolved.variable if has_name else variable_name(held.path)}

    def walked(fmt: Format, document: Json) -> Json:
        return Walk(fmt, as_reference).value("", document)

    documents = {fmt.id: walked(fmt, task.documents[fmt.id]) for fmt in task.formats}
    details = walked(task.product.details, dict(task.details))
    task = replace(task, documents=documents, details=details)
    return replace(opened, task=task, findings=(*opened.findings, *notes))


def _is_secret(held: HeldValue, unresolved: Unresolved) -> bool:
    if not _may_be_reference(held):
        return False  # only text can be a reference
    return unresolved.is_secret or held.secrecy == "secret" or held.has_telling_name


def without_own_placeholders(opened: OpenedTask, block: Block, met: Met) -> OpenedTask:
    """Empty each detail that is the very variable which an export writes for an empty one."""
    task = opened.task
    details = dict(task.details)
    documents = dict(task.documents)
    notes = []
    for key, value in task.details.items():
        unresolved = met.get(value) if isinstance(value, str) else None
        if unresolved and _is_own_placeholder(opened, block, key, unresolved.variable):
            del details[key]
            notes.append(unresolved_note(key, [unresolved.name])._replace(document="details"))
    objects = documents.get("db-list")
    if isinstance(objects, dict) and len(objects) == 1 and "reserve" in documents:
        [(name, entry)] = objects.items()
        if name == entry and name in met and met[name].variable == DB_LIST_VARIABLE:
            del documents["db-list"]
            notes.append(unresolved_note("db-list", [met[name].name])._replace(document="db-list"))
    task = replace(task, details=details, documents=documents)
    return replace(opened, task=task, findings=(*opened.findings, *notes))


def _is_own_placeholder(opened: OpenedTask, block: Block, key: str, variable: str) -> bool:
    route = opened.task.route
    parameter = route.product.details.parameters.get(key)
    if parameter is None or variable not in variables_of_detail(key):
        return False
    if key == "instance-id":  # which a call needs only in these two cases
        return block.container == "terraform" or "direction" in route.values
    return bool(parameter.placeholder and parameter.placeholder.holds(route.state))


def with_texts_as_secrets(opened: OpenedTask) -> OpenedTask:
    """A document is sensitive. If no part of it was taken out, any text may be the secret."""
    task = opened.task
    for fmt in task.formats:
        document = task.documents[fmt.id]
        if fmt.whole or holds_stand_in(document) or any(references(document)):
            continue
        for held in held_values(fmt, document):
            if isinstance(held.value, str) and _may_be_reference(held):
                task = task.with_answer(Answer(held.document, held.path, is_secret=True))
    return replace(opened, task=task)


def _may_be_reference(held: HeldValue) -> bool:
    return held.parameter is None or value_type_of(held.parameter).may_be_blank
