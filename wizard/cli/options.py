"""The arguments that several commands share."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from wizard.engine.findings import Finding
from wizard.engine.jsontext import MAX_BYTES, SURROGATE
from wizard.engine.words import shortened
from wizard.operations.usage import UsageError

FormatName = Annotated[str, typer.Argument(metavar="FORMAT", help="Such as reserve or parameters.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set a key; JSON for rows or a map."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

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


def takes_route(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the ROUTE options, and hand it those that were used as `facts`."""

    @functools.wraps(command)
    def with_route(**given: Any) -> None:
        facts = {name: given.pop(name.replace("-", "_")) for name in ROUTE_OPTIONS}
        used = {name: str(value) for name, value in facts.items() if value not in (None, False)}
        command(**given, facts=used)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "facts"]
    for name, (metavar, text) in ROUTE_OPTIONS.items():
        option = typer.Option(f"--{name}", metavar=metavar, help=text)
        own.append(
            inspect.Parameter(
                name.replace("-", "_"),
                inspect.Parameter.KEYWORD_ONLY,
                default=None if metavar else False,
                annotation=Annotated[str | None, option] if metavar else Annotated[bool, option],
            )
        )
    with_route.__signature__ = inspect.Signature(own)  # type: ignore[attr-defined]
    with_route.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
    return with_route


def exits_on_usage(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def guarded(**given: Any) -> None:
        try:
            command(**given)
        except (UsageError, UnreadableError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(2) from None

    return guarded


class UnreadableError(Exception):
    pass


def read_file(path: str) -> bytes:
    """At most one byte more than a document may have, which is enough to refuse it."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"Cannot read {shortened(path, 4096)}: {error.strerror}.") from None


def pairs(option: str, texts: list[str] | None) -> dict[str, str]:
    found = {}
    for text in texts or ():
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
        typer.echo(finding_line(finding), err=True)
