"""Reads options that were cut from a command, or a file of nothing but variables."""

from wizard.sources.blocks import Block
from wizard.sources.shell.command_parser import DECLARING
from wizard.sources.shell.expansion import Expander
from wizard.sources.shell.options import Options
from wizard.sources.shell.signs import Signs
from wizard.sources.shell.syntax import Command, Statement
from wizard.sources.shell.trace import Run, Trace
from wizard.sources.values import Map, Member


def fragment_of(trace: Trace, statements: list[Statement], signs: Signs) -> Block | None:
    commands = [each for each in statements if isinstance(each, Command)]
    if len(commands) < len(statements):
        return None
    with_options = [each for each in commands if _starts_with_option(trace, each)]
    if not all(each in with_options or _only_assigns(each) for each in commands):
        return None
    expander = Expander(trace)
    moment = trace.variables.now
    members: dict[str, Member] = {}
    findings = []
    for run in trace.runs:
        if run.command in with_options[:1]:
            options = _options_of(expander, run)
            members = options.members
            findings = options.findings
    for command in commands:
        for assignment in (*command.assignments, *command.declared):
            if with_options or not signs.is_document(assignment.name):
                continue
            items = expander.items_at(assignment.name, moment)
            if items and items[0].looks_like_json:
                key_spot = trace.script.spot(assignment.start)
                members[assignment.name] = Member(key_spot, items[0].value)
                findings += items[0].findings
    if not any(signs.is_document(name) for name in members):
        return None
    start = (with_options or commands)[0].start
    spot = trace.script.spot(start)
    return Block(
        container="fragment",
        kind="",
        name="",
        arguments=Map(members, spot),
        spot=spot,
        comments=trace.script.comments_above(start),
        findings=tuple(findings),
    )


def _options_of(expander: Expander, run: Run) -> Options:
    return Options(expander, run, expander.arguments(run.command.words, run.moment))


def _starts_with_option(trace: Trace, command: Command) -> bool:
    return bool(command.words) and trace.script.text.startswith("--", command.words[0].start)


def _only_assigns(command: Command) -> bool:
    return not command.words or command.words[0].plain in DECLARING
