"""A change to a running task: only what differs from the baseline, and what would undo it."""

from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents import flatten
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import container_of, flattened
from wizard.core.documents.trees import value_tree
from wizard.core.findings import Finding, Fix
from wizard.core.jsontext import compact
from wizard.core.paths import ABSENT
from wizard.core.values import value_type_of


class Undo(NamedTuple):
    document: Json
    beyond: list[str]  # keys that had no value and have no known default
    assumed: list[str]  # keys that had no value, and go back to the vendor's default


def _unit(fmt: Format, key: str) -> str:
    """Keys of one unit go out together: a nested object's, or a preset's and their followers."""
    if container := container_of(fmt, key).key:
        return container
    parameter = fmt.parameters.get(key)
    leaders = (key, *parameter.depends_on) if parameter else ()
    return next(filter(None, (fmt.parameters[each].set_by for each in leaders)), key)


def _only(fmt: Format, document: Json, keep: set[str]) -> Json:
    """`document` cut down to the units in `keep`, each exactly as it stands there."""
    if fmt.whole:
        return document if keep else None
    paths = flatten.read(fmt, document).paths
    steps = {path[0] for key, path in paths.items() if _unit(fmt, key) in keep}
    if isinstance(document, list):
        return [item for index, item in enumerate(document) if index in steps]
    return {name: value for name, value in document.items() if name in steps}


def baseline_of(result: Evaluation) -> Json:
    """What a change starts from, with the running value of each key that the change adds."""
    fmt, draft = result.format, result.draft
    baseline = draft.opened if draft.baseline is None else draft.baseline
    if draft.running is None:
        return baseline
    added = flattened(fmt, result.document).keys() - flattened(fmt, baseline).keys()
    running = flattened(fmt, draft.running)
    return flatten.write(fmt, baseline, {key: running[key] for key in running if key in added})


def changed_keys(fmt: Format, before: dict[str, Json], after: dict[str, Json]) -> list[str]:
    """Return the keys that only one side has, or whose two values differ in meaning."""
    changed = []
    for key in before | after:
        if key not in before or key not in after or not _same(fmt, key, before[key], after[key]):
            changed.append(key)
    return changed


def _same(fmt: Format, key: str, first: Json, second: Json) -> bool:
    if first is second or compact(first) == compact(second):
        return True
    return bool(value_tree(fmt, key, first).meaning == value_tree(fmt, key, second).meaning)


def narrowed(result: Evaluation, findings: list[Finding]) -> tuple[Json, list[Finding]]:
    """What to send, and the findings as they bear on that."""
    fmt = result.format
    before, after = flattened(fmt, baseline_of(result)), flattened(fmt, result.document)
    changed = changed_keys(fmt, before, after)
    units = {_unit(fmt, key) for key in changed if key in after or container_of(fmt, key).key}
    outgoing = _only(fmt, result.document, units)
    kept = [
        finding._replace(severity="warning", text=f"{finding.message} Not part of this change.")
        if finding.severity == "error"
        and finding.key in before
        and _unit(fmt, finding.key) not in units
        else finding
        for finding in findings
    ]
    gone = (
        k for k in changed if k not in after and container_of(fmt, k).key not in (outgoing or ())
    )
    return outgoing, [*kept, *(_removal(result, key) for key in gone)]


def _removal(result: Evaluation, key: str) -> Finding:
    message = "The service merges what it receives, so leaving this key out changes nothing there."
    parameter = result.applicable.get(key)
    if parameter is None:
        return Finding("note", "removed-key", key, message)
    field = result.format.parameters[result.format.field_key(key)]
    fixes = (Fix("Set the default", {field.key: field.default}),) if field.default else ()
    return Finding("error", "removed-key", key, f"{message} Set the value that you want.", fixes)


def can_undo(result: Evaluation) -> bool:
    return result.draft.intent == "change" and baseline_of(result) is not None


def undo_of(result: Evaluation) -> Undo:
    """The baseline's values for what the change sends, and defaults where it had none."""
    fmt, baseline = result.format, baseline_of(result) or flatten.write(result.format, None, {})
    sent, before = flattened(fmt, result.outgoing), flattened(fmt, baseline)
    restored = _only(fmt, baseline, {_unit(fmt, key) for key in sent})
    defaults: dict[str, Json] = {}
    beyond = []
    for key in (key for key in sent if key not in before):
        parameter = fmt.parameters.get(key)
        if parameter and parameter.default is not None:
            defaults[key] = value_type_of(parameter).normalize(parameter, parameter.default, ABSENT)
        elif not any(_unit(fmt, each) == _unit(fmt, key) for each in before):
            beyond.append(key)
    return Undo(flatten.write(fmt, restored, defaults), beyond, list(defaults))
