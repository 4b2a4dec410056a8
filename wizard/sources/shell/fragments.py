"""Reads options that were cut from a command, or a file of nothing but variables."""

from wizard.core.findings import Finding
from wizard.sources.blocks import Block
from wizard.sources.comments import comments_above
from wizard.sources.shell.command_parser import DECLARING
from wizard.sources.shell.expansion import Expander
from wizard.sources.shell.options import Options
from wizard.sources.shell.signs import Signs
from wizard.sources.shell.syntax import Command, Statement
from wizard.sources.shell.trace import Trace
from wizard.sources.values import Map, Member

Arguments = tuple[dict[str, Member], list[Finding]]


def fragment_of(trace: Trace, statements: list[Statement], signs: Signs) -> Block | None:
    commands = [each for each in statements if isinstance(each, Command)]
    others = [each for each in commands if not _only_assigns(each)]
    if not commands or len(commands) < len(statements):
        return None
    if not others:
        members, findings = _variables(trace, commands, signs)
    elif len(others) == 1 and _starts_with_option(trace, others[0]):
        members, findings = _options(trace, others[0])
    else:
        return None
    if not any(signs.is_document(name) for name in members):
        return None
    start = (others or commands)[0].start
    spot = trace.script.spot(start)
    return Block(
        container="fragment",
        kind="",
        name="",
        arguments=Map(members, spot),
        spot=spot,
        comments=comments_above(trace.script.spot(start)),
        findings=tuple(findings),
    )


def _options(trace: Trace, command: Command) -> Arguments:
    expander = Expander(trace)
    run = next(run for run in trace.runs if run.command is command)
    options = Options(expander, run, expander.arguments(command.words, run.moment))
    # A vendor knows `db_list` from other languages, and not `db-list`.
    members = {name.replace("-", "_"): member for name, member in options.members.items()}
    return members, options.findings


def _variables(trace: Trace, commands: list[Command], signs: Signs) -> Arguments:
    """Return the variables that hold JSON and are named after a document, or PRODUCT_DOCUMENT."""
    expander = Expander(trace)
    assignments = [each for command in commands for each in command.assignments + command.declared]
    starts = {each.name: each.start for each in assignments}
    members = {}
    findings: list[Finding] = []
    for variable, start in starts.items():
        name = variable.removeprefix(f"{signs.product}_").removeprefix(f"{signs.product.upper()}_")
        if not signs.is_document(name):
            continue
        items = expander.items_at(variable, trace.variables.now)
        if items and items[0].looks_like_json:
            members[name] = Member(trace.script.spot(start), items[0].value)
            findings += items[0].findings
    return members, findings


def _starts_with_option(trace: Trace, command: Command) -> bool:
    return trace.script.text.startswith("--", command.words[0].start)


def _only_assigns(command: Command) -> bool:
    return not command.words or command.words[0].plain in DECLARING
