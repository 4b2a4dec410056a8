"""The arguments that several commands share."""

import functools
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from wizard.core.findings import Finding
from wizard.core.jsontext import MAX_BYTES, SURROGATE
from wizard.core.quoting import shortened
from wizard.operations.usage import UsageError
from wizard.vendors import format_ids, products

Command = Callable[..., None]
FORMATS = click.Choice(format_ids(), case_sensitive=False)
FILE = click.Path(
    allow_dash=True, readable=False
)  # for shell completion; `read_file` does the checking

format_argument = click.argument("format_name", metavar="FORMAT", type=FORMATS)
format_option = click.option(
    "--format", "format_name", type=FORMATS, help="Default: told from the content."
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Set a key; JSON for rows or a map.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

ACCESS = "cloud, ecs, public, express, gateway or cen."
ROUTE_OPTIONS = {
    "job": ("JOB", "migration, sync or tracking."),
    "source": ("TYPE", "The source database, such as mysql."),
    "dest": ("TYPE", "The destination, such as kafka."),
    "source-access": ("ACCESS", ACCESS),
    "dest-access": ("ACCESS", ACCESS),
    "phases": ("LIST", "Any of schema,full,incremental. Default: all."),
    "two-way": (None, "A two-way sync."),
    "direction": ("WAY", "forward (default) or reverse."),
}


def format_so_far(ctx: click.Context) -> str | None:
    """While an option waits for its value, click leaves the arguments unparsed."""
    words = (ctx.params.get("format_name"), *ctx.args)
    return next((word for word in words if word in FORMATS.choices), None)


def _complete(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    name = option.opts[0].removeprefix("--")
    named = format_so_far(ctx)
    meant = (each for each in products() if not named or named in each.formats)
    facts = (each.facts[name] for each in meant if name in each.facts)
    return sorted({c.value for fact in facts for c in fact.choices if c.value.startswith(typed)})


def takes_route(command: Command) -> Command:
    """Give a command the ROUTE options, and hand it those that were used as `facts`."""

    @functools.wraps(command)
    def with_route(**given: Any) -> None:
        facts = {name: given.pop(name.replace("-", "_")) for name in ROUTE_OPTIONS}
        used = {name: str(value) for name, value in facts.items() if value not in (None, False)}
        command(**given, facts=used)

    for name, (metavar, text) in reversed(ROUTE_OPTIONS.items()):
        flag = None if metavar else True  # False would let an option go without its value
        click.option(
            f"--{name}", is_flag=flag, metavar=metavar, help=text, shell_complete=_complete
        )(with_route)
    return with_route


class UnreadableError(Exception):
    pass


def read_file(path: str) -> bytes:
    """At most one byte more than a document may have, which is enough to refuse it."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"Cannot read {shortened(path, 4096)}: {error.strerror}.") from None


def pairs(option: str, texts: Iterable[str]) -> dict[str, str]:
    found = {}
    for text in texts:
        key, equals, value = text.partition("=")
        # Neither message repeats the text: it may be a password.
        if not equals or not key.strip():
            raise UsageError(f"Write {option} as KEY=VALUE.")
        if SURROGATE.search(text):
            raise UsageError(f"A value of {option} is not Unicode text.")
        found[key.strip()] = value
    return found


def finding_line(finding: Finding) -> str:
    key = f"{shortened(finding.key, 120)}: " if finding.key else ""
    return f"{finding.severity}: {key}{finding.message} [{finding.code}]"


def report(findings: Iterable[Finding]) -> None:
    for finding in findings:
        click.echo(finding_line(finding), err=True)
