"""Reads the few values of a task's other documents that bear on its list."""

from dataclasses import replace
from typing import NamedTuple

from wizard.core.catalog.model import Json
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.evaluate import evaluate
from wizard.core.stand_ins import is_unresolved
from wizard.core.task import Task
from wizard.core.task_evaluation import TaskEvaluation

TEMPORARY_TABLE_SWITCHES = ("whitelist.dms.online.ddl.enable", "whitelist.ghost.online.ddl.enable")
ORIGINAL_DDL_SWITCHES = ("sqlparser.dms.original.ddl", "sqlparser.ghost.original.ddl")
SCHEMA_MODE = "src.sqlserver.schema.mapper.mode"
# By format, the key of the list of objects to validate.
VALIDATED_LISTS = {"reserve": "dataCheckConfigure/dataCheckDbList", "data-check": "dataCheckDbList"}
# The first level of each key of Reserve that is read here, and of the presets that set them.
RESERVE_KEYS = (
    "destTopic", "destKafkaPartitionKey", "dbListCaseChangeMode", SCHEMA_MODE, "onlineDdl",
    *TEMPORARY_TABLE_SWITCHES, *ORIGINAL_DDL_SWITCHES, "validateData", "dataCheckConfigure",
)  # fmt: skip


class ReserveValues(NamedTuple):
    """A value that is not set, does not apply or has an error is empty here."""

    topic: str
    partitioning: str
    letter_case: str
    drops_schemas: bool
    may_put_schemas_in_names: bool
    copies_temporary_tables: bool
    copies_original_ddl: bool


def reserve_values(reserve: Evaluation | None) -> ReserveValues:
    def word(key: str) -> str:
        tokens = reserve.state.get(key, ()) if reserve else ()
        return next(iter(tokens), "")

    is_mode_unresolved = bool(
        reserve and reserve.has_stand_ins and SCHEMA_MODE not in reserve.state
    )
    return ReserveValues(
        topic=word("destTopic"),
        partitioning=word("destKafkaPartitionKey"),
        letter_case=word("dbListCaseChangeMode"),
        drops_schemas=word(SCHEMA_MODE) == "without.schema",
        may_put_schemas_in_names=word(SCHEMA_MODE) == "schema.table" or is_mode_unresolved,
        copies_temporary_tables=any(word(key) == "true" for key in TEMPORARY_TABLE_SWITCHES),
        copies_original_ddl=any(word(key) == "true" for key in ORIGINAL_DDL_SWITCHES),
    )


def source_database(task: Task) -> str:
    """Return the database that the task's details connect to, or ""."""
    details = {**task.details, **task.edits.get(task.product.details.id, {})}
    name = details.get("source-database")
    return name.strip() if isinstance(name, str) and not is_unresolved(name) else ""


def validated_list(result: Evaluation) -> Json:
    """Return the list of objects to validate, if the document has one in use and without error."""
    key = VALIDATED_LISTS[result.format.id]
    return result.values.get(key) if result.state.get(key) else None


def other_documents(evaluation: TaskEvaluation) -> dict[str, Evaluation]:
    """Return Reserve and the data validation, as far as the task has them.

    A live check has evaluated neither. Reserve may hold a long script, so it is cut down first.
    """
    results = {}
    for fmt in evaluation.task.formats:
        if fmt.id not in VALIDATED_LISTS:
            continue
        if fmt.id in evaluation.results or fmt.id != "reserve":
            results[fmt.id] = evaluation.of(fmt)
            continue
        draft = evaluation.task.draft(fmt)
        opened = _cut_down(draft.opened) if isinstance(draft.opened, dict) else None
        edits = _cut_down(dict(draft.edits))
        draft = replace(draft, opened=opened, edits=edits, intent=None, baseline=None)
        results[fmt.id] = evaluate(draft)
    return results


def _cut_down(values: dict[str, Json]) -> dict[str, Json]:
    return {
        key: value
        for key, value in values.items()
        if key.partition("/")[0] in RESERVE_KEYS or is_unresolved(key)
    }
