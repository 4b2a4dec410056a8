"""Prints a run of `drift` for people. A task that matches is only counted."""

from collections import defaultdict
from collections.abc import Iterator

import click

from wizard.cli import output
from wizard.cli.files import display_name
from wizard.core.compare.difference import SIGNS, Difference
from wizard.core.drift_reports import DriftState
from wizard.core.messages import AllOf, Message, PluralMessage, Sentences, Text, at_most
from wizard.core.paths import readable_path
from wizard.core.quoting import shortened
from wizard.vendors.dts.commands.drift.checks import Check, Fault
from wizard.vendors.dts.commands.drift.reporting import Delivery
from wizard.vendors.dts.commands.drift.run import DriftRun
from wizard.vendors.dts.live.drift.outcome import full_path

MAX_DIFFERENCES = 50  # of one task
MAX_VALUE_LENGTH = 300
MAX_LINE_LENGTH = 2000
MAX_NAMED = 5
MAX_NOTES = 10
STATE_WORDS = {
    DriftState.DRIFTED: Message("drifted"),
    DriftState.NOT_CHECKED: Message("not checked"),
}
SIDES = {
    "changed": Message("expected {before}, found {after}"),
    "removed": Message("expected {before}, but the task does not have it"),
    "added": Message("not expected, found {after}"),
}
DELIVERY_NOTES = {
    Delivery.SENT: Message("The server has the result for configuration {ids}."),
    Delivery.NOT_ALLOWED: Message(
        "The result for configuration {ids} is only printed. To send it to the server takes the "
        "token of a person who can edit the configuration, and that must not be archived."
    ),
    Delivery.HELD_BACK: Message(
        "The result for configuration {ids} was not sent to the server, since this machine could "
        "not ask DTS. The last result stays there."
    ),
}


def print_run(run: DriftRun) -> None:
    """The tasks that drifted come last, next to the counts, where a long output ends."""
    output.print_notes(_notes_on_tasks(run.checks))
    print_about_server(run)
    _print_not_checked([check for check in run.checks if check.state is DriftState.NOT_CHECKED])
    for check in run.checks:
        if check.state is DriftState.DRIFTED:
            _print_block([check], list(_lines_of(check)))
    click.echo(str(_summary(run)))


def print_about_server(run: DriftRun) -> None:
    output.print_notes(_notes_on_server(run))
    for report in run.reports:
        if report.reason:
            output.print_error(report.reason)


def _print_not_checked(checks: list[Check]) -> None:
    """Without credentials, every task fails alike, and the reason is printed once."""
    by_lines = defaultdict(list)
    for check in checks:
        by_lines[tuple(_lines_of(check))].append(check)
    for lines, alike in by_lines.items():
        _print_block(alike, list(lines))


def _print_block(checks: list[Check], lines: list[str]) -> None:
    for check in checks:
        click.echo(shortened(f"{STATE_WORDS[check.state]}: {_heading(check)}", MAX_LINE_LENGTH))
    for line in lines:
        click.echo(f"  {shortened(line, MAX_LINE_LENGTH)}")
    click.echo()


def _heading(check: Check) -> Text:
    origin = check.origin
    source: Text
    if origin.file == "-":
        source = Message("standard input")
    elif origin.file is not None:
        source = Message("{file}", file=display_name(origin.file))
    elif origin.revision is None:
        source = Message("configuration {id}", id=origin.configuration or 0)
    else:
        source = Message(
            "configuration {id}, revision {number}",
            id=origin.configuration or 0,
            number=origin.revision,
        )
    task_id = check.address.job_id or check.address.instance_id
    if origin.name and origin.name != task_id:
        source = Message("{source} ({name})", source=source, name=shortened(origin.name, 120))
    if not task_id or check.problem:
        return source
    return Message(
        "{task} in {region}, against {source}",
        task=task_id,
        region=check.address.region,
        source=source,
    )


def _lines_of(check: Check) -> Iterator[str]:
    if check.problem:
        yield str(check.problem.text)
    outcome = check.outcome
    for difference in outcome.differences[:MAX_DIFFERENCES]:
        is_not_applied = (difference.document, difference.key) in outcome.not_applied
        yield _difference_line(difference, is_not_applied=is_not_applied)
    if len(outcome.differences) > MAX_DIFFERENCES:
        text = PluralMessage(
            "There is {count} more difference. --json lists them all.",
            "There are {count} more differences. --json lists them all.",
            len(outcome.differences) - MAX_DIFFERENCES,
        )
        yield str(text)
    for unread, reason in outcome.gaps:
        if unread.document:
            yield f"? {readable_path(full_path(unread.document, unread.key))}: {reason}"
        else:
            yield f"? {reason}"


def _difference_line(difference: Difference, *, is_not_applied: bool) -> str:
    before, after = (shortened(text, MAX_VALUE_LENGTH) for text in difference.texts)
    sides: Text = SIDES[difference.change].with_arguments(before=before, after=after)
    if is_not_applied:
        sides = Message("{sides} (not applied yet)", sides=sides)
    path = readable_path(full_path(difference.document, difference.key))
    return f"{SIGNS[difference.change]} {path}: {sides}"


def _notes_on_tasks(checks: list[Check]) -> Iterator[Text]:
    """Each note comes once, with the tasks that it is about."""
    job_ids = defaultdict(list)
    for check in checks:
        for note in check.outcome.notes:
            job_ids[note].append(shortened(check.address.job_id))
    for note, ids in list(job_ids.items())[:MAX_NOTES]:
        if len(ids) == len(checks):
            yield note
        else:
            tasks = AllOf(at_most(MAX_NAMED, list(dict.fromkeys(ids))))
            yield Message("{tasks}: {note}", tasks=tasks, note=note)
    if len(job_ids) > MAX_NOTES:
        yield PluralMessage(
            "There is {count} more note. --json lists them all.",
            "There are {count} more notes. --json lists them all.",
            len(job_ids) - MAX_NOTES,
        )


def _notes_on_server(run: DriftRun) -> Iterator[Text]:
    if count := run.left_out[Fault.NOT_APPROVED]:
        yield PluralMessage(
            "{count} configuration is left out, since it has no approved revision.",
            "{count} configurations are left out, since they have no approved revision.",
            count,
        )
    if count := run.left_out[Fault.NOT_LINKED]:
        yield PluralMessage(
            "{count} approved configuration is left out, since it names no running DTS task.",
            "{count} approved configurations are left out, since they name no running DTS task.",
            count,
        )
    for delivery, note in DELIVERY_NOTES.items():
        ids = [report.configuration for report in run.reports if report.delivery is delivery]
        if ids:
            yield note.with_arguments(ids=AllOf(at_most(MAX_NAMED, ids)))


def _summary(run: DriftRun) -> Text:
    if not run.checks:
        return Message("Nothing was checked: no approved configuration names a running task.")
    counts = run.counts
    summary = PluralMessage(
        "{count} task: {matching} matching, {drifted} drifted, {not_checked} not checked.",
        "{count} tasks: {matching} matching, {drifted} drifted, {not_checked} not checked.",
        len(run.checks),
        matching=counts[DriftState.MATCHES],
        drifted=counts[DriftState.DRIFTED],
        not_checked=counts[DriftState.NOT_CHECKED],
    )
    in_part = [each for each in run.checks if each.outcome.differences and each.outcome.gaps]
    if not in_part:
        return summary
    more = PluralMessage(
        "{count} drifted task was checked only in part.",
        "{count} drifted tasks were checked only in part.",
        len(in_part),
    )
    return Sentences([summary, more])
