"""What will happen if a revision is run: to which task, with which values, and what restarts."""

from dataclasses import dataclass
from typing import NamedTuple

from wizard.core.as_it_runs import is_kept_as_it_runs
from wizard.core.calls import notes_of
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import flattened
from wizard.core.documents.summary import Line, summary, unknown_key_lines
from wizard.core.exports.launch import Launch
from wizard.core.messages import AllOf, CatalogText, Text
from wizard.core.quoting import shortened
from wizard.core.secrets import references
from wizard.core.stand_ins import is_stand_in
from wizard.core.task_evaluation import TaskEvaluation
from wizard.library.models import Revision

MAX_SETTINGS = 30  # at the top of the page. The full table has them all


class DetailGroup(NamedTuple):
    """The details of one part of a call, such as its source."""

    title: Text
    lines: list[Line]


@dataclass(frozen=True, kw_only=True)
class OwnSettings:
    """The values in which a new task is not as the vendor would make it."""

    differing: list[Line]  # from a default that is known
    without_default: list[Line]
    unknown_keys: list[Line]
    more_count: int  # of these three, past MAX_SETTINGS
    default_count: int  # the values that are sent, and only repeat a default


@dataclass(frozen=True, kw_only=True)
class Effects:
    """What sending a change does to the running task, beside setting values."""

    restarts: list[Text]
    cautions: list[Text]  # that hold for any change of such a document
    notes: list[Text]  # all else that comes with its commands


def detail_groups(evaluation: TaskEvaluation) -> list[DetailGroup]:
    """Return where a new task runs and connects or, for a change, which task it is."""
    task = evaluation.task
    groups = _groups_of(evaluation.of(task.call_form))
    if not is_kept_as_it_runs(task):
        return groups
    lines_by_title: dict[Text, list[Line]] = {}
    for group in (*_groups_of(evaluation.of(task.product.identity)), *groups):
        lines_by_title.setdefault(group.title, []).extend(group.lines)
    return [DetailGroup(title, lines) for title, lines in lines_by_title.items()]


def _groups_of(result: Evaluation) -> list[DetailGroup]:
    form = result.format
    lines = summary(result)
    groups = []
    for group in form.groups:
        in_group = [line for line in lines if form.parameters[line.key].group == group.id]
        if in_group:
            groups.append(DetailGroup(CatalogText(group.title), in_group))
    return groups


def own_settings(evaluation: TaskEvaluation) -> OwnSettings:
    lists = evaluation.task.product.vendor.list_describers
    lines = []
    unknown_keys = []
    default_count = 0
    for result in evaluation.documents:
        if result.format.id in lists:
            continue
        unknown_keys += unknown_key_lines(result)
        for line in summary(result):
            if _repeats_default(result, line):
                default_count += 1
            else:
                lines.append(line)
    shown = sorted(lines, key=lambda line: not line.default)[:MAX_SETTINGS]
    return OwnSettings(
        differing=[line for line in shown if line.default],
        without_default=[line for line in shown if not line.default],
        unknown_keys=unknown_keys[:MAX_SETTINGS],
        more_count=len(lines[MAX_SETTINGS:]) + len(unknown_keys[MAX_SETTINGS:]),
        default_count=default_count,
    )


def _repeats_default(result: Evaluation, line: Line) -> bool:
    has_default = result.format.parameters[line.key].default is not None
    if not has_default or is_stand_in(result.values.get(line.key)):
        return False
    return not line.default  # a line names the default only where its value is another


def effects_of_change(revision: Revision) -> Effects:
    forward = [exports for exports in revision.fresh_exports if not exports.undo]
    calls = [call for exports in forward for call in exports.calls]
    restarts = list(dict.fromkeys(note for call in calls for note in call.restarts))
    cautions: list[Text] = []
    for exports in forward:
        fmt = revision.task.product.formats[exports.format]
        cautions += [CatalogText(caution) for caution in fmt.cautions]
    notes = [note for note in notes_of(calls) if note not in restarts]
    return Effects(restarts=restarts, cautions=cautions, notes=notes)


def launches_of(revision: Revision) -> list[tuple[Text, Launch]]:
    """Return what a new task's commands buy, start and bill, with the titles of those that do."""
    grouped: list[tuple[list[Text | str], Launch]] = []
    for exports in revision.fresh_exports:
        for text in exports.texts:
            if text.launch is None:
                continue
            alike = [titles for titles, launch in grouped if launch == text.launch]
            if alike:
                alike[0].append(text.title)
            else:
                grouped.append(([text.title], text.launch))
    return [(AllOf(titles), launch) for titles, launch in grouped]


def uncovered(revision: Revision) -> list[Text | str]:
    """Return what whoever runs a command decides: the details left open, and every secret."""
    evaluation = revision.evaluation
    task = evaluation.task
    labels: list[Text | str] = []
    for exports in revision.fresh_exports:
        left_open = [key for call in exports.calls for key in call.left_open]
        for key in left_open:
            form = task.form_of_detail(key)
            assert form
            labels.append(CatalogText(form.parameters[key].label))
    for result in evaluation.results.values():
        for key, value in flattened(result.format, result.outgoing).items():
            if any(references(value)):
                parameter = result.format.parameters.get(key)
                labels.append(CatalogText(parameter.label) if parameter else shortened(key))
    return list(dict.fromkeys(labels))
