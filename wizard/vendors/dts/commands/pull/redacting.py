"""Puts a reference in place of each secret of a pulled task, by the verdicts that a save uses."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.paths import child_path
from wizard.core.route import make_route
from wizard.core.secrets import reference_name
from wizard.core.secrets.held_values import HeldValue
from wizard.core.secrets.verdicts import Verdict
from wizard.core.task import Task
from wizard.core.task_secrets import judged_values, with_verdict
from wizard.operations.given_answers import GivenAnswers, with_answers
from wizard.vendors.dts import VENDOR
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.commands.pull.questions import keys_in_list, open_questions_in_list
from wizard.vendors.dts.live.copied_fields import DETAILS
from wizard.vendors.dts.objects.entries import DB_LIST
from wizard.vendors.dts.readers.described_task import DOCUMENT_FIELDS
from wizard.vendors.dts.readers.fields import folded
from wizard.vendors.dts.readers.pulled import CALLED_A_SECRET

Pulled = dict[str, Json]


class Redacted(NamedTuple):
    pulled: Pulled
    guessed: list[str]  # the keys whose values only look like secrets, and were replaced
    in_question: list[str]  # the keys of plain values that look like secrets. No file may take it
    answered: set[str]  # those of the user's keys that this task has


def redacted(pulled: Pulled, given: GivenAnswers) -> Redacted:
    task = _as_task(pulled)
    judged = judged_values(task)
    keys = {key for each in judged for key in (each.held.path, _whole_key(each.held))}
    all_given = {*given.secret, *given.not_secret}
    objects = task.documents.get(DB_LIST)
    in_list = keys_in_list(objects, all_given)
    secret = keys.intersection(given.secret)
    if in_list.intersection(given.secret):
        secret.add(DB_LIST)  # a list is a secret as a whole, or not at all
    not_secret = keys.intersection(given.not_secret)
    if secret or not_secret:
        task = with_answers(task, GivenAnswers(secret=[*secret], not_secret=[*not_secret]))
        judged = judged_values(task)

    def keys_with(verdict: Verdict) -> list[str]:
        return sorted({_whole_key(each.held) for each in with_verdict(judged, verdict)})

    in_question = keys_with(Verdict.IN_QUESTION)
    if DB_LIST in in_question:
        in_question.remove(DB_LIST)
        in_question += open_questions_in_list(objects, given.not_secret)
    return Redacted(
        pulled=_with_values_of(task.without_secrets(), pulled),
        guessed=keys_with(Verdict.GUESSED),
        in_question=in_question,
        answered=(keys & all_given) | in_list,
    )


def _whole_key(held: HeldValue) -> str:
    return held.path if held.path == held.document else child_path(held.document, held.path)


def _as_task(pulled: Pulled) -> Task:
    """Return a task that has every value of the file, each where the catalog knows it."""
    documents = {name: pulled[field] for name, field in DOCUMENT_FIELDS.items() if field in pulled}
    rows = pulled.get("Parameters", [])
    return Task(
        route=make_route(VENDOR.product, {}),
        intent=None,
        documents=documents | {"parameters": _entries(rows, "RunningValue")},
        baselines={"parameters": _entries(rows, "DefaultValue")},
        details={key: holder[field] for key, holder, field in _details_in(pulled)},
    )


def _with_values_of(task: Task, pulled: Pulled) -> Pulled:
    """Return the file with the task's values: the reverse of `_as_task`."""
    pulled = {name: copy(value) for name, value in pulled.items()}
    for name, field in DOCUMENT_FIELDS.items():
        if field in pulled:
            pulled[field] = task.documents[name]
    if reference_name(pulled.get("DbObject")):  # no reference can stand for a whole list
        del pulled["DbObject"]
        pulled["NotRead"]["db-list"] = CALLED_A_SECRET
    for key, holder, field in _details_in(pulled):
        holder[field] = task.details[key]
    if "Parameters" in pulled:
        rows = _rows(pulled["Parameters"], "RunningValue", task.documents["parameters"])
        pulled["Parameters"] = _rows(rows, "DefaultValue", task.baselines["parameters"])
    return pulled


def _entries(rows: list[Pulled], field: str) -> list[Json]:
    return [{"module": row["Module"], "name": row["Name"], "value": row.get(field)} for row in rows]


def _rows(rows: list[Pulled], field: str, entries: list[Json]) -> list[Pulled]:
    changed = []
    for row, entry in zip(rows, entries, strict=True):
        value = {field: entry["value"]} if field in row else {}
        changed.append(row | {"Name": entry["name"]} | value)
    return changed


def _details_in(pulled: Pulled) -> Iterator[tuple[str, Pulled, str]]:
    """Yield the key of each detail, with the object that holds it and its field there."""
    keys = {folded(field): key for key, field in api_names()["details"].items()}
    # Without the catalog's word, the guess is broad. No ordinary address looks like a login.
    keys = {field: key for field, key in keys.items() if not key.endswith("-ip")}
    for field in DETAILS:
        if field in pulled:
            yield keys[folded(field)], pulled, field
    for side in api_names()["sides"].values():
        for field in pulled.get(side, {}):
            yield keys.get(folded(side + field), side + field), pulled[side], field
