"""The arguments that several commands share."""

import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, NoReturn

import typer

from wizard.catalog import find_format
from wizard.catalog.loader import index
from wizard.catalog.model import Format
from wizard.engine.findings import Finding
from wizard.engine.jsontext import SURROGATE
from wizard.engine.route import Route, make_route
from wizard.engine.words import listed, shortened, shown

Facts = dict[str, str]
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


def wrong_usage(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(2)


def format_named(name: str) -> Format:
    known = listed(each for names in index().values() for each in names)
    found = find_format(name.strip().lower())
    return found or wrong_usage(f"There is no format {shown(name)}. Choose {known}.")


def route_for(fmt: Format, facts: Facts) -> Route:
    if foreign := [f"--{name}" for name in facts if name not in fmt.product.facts]:
        wrong_usage(f"The format {fmt.id} does not take {listed(foreign)}.")
    route = make_route(fmt.product, facts)
    if route.refused:
        wrong_usage(" ".join(route.refused.values()))
    return route


def check_route(route: Route, whole: bool) -> None:
    """Refuse options that the route has no use for and, if it must be `whole`, any gap in it."""
    if route.idle:
        wrong_usage(f"This route does not take {listed(f'--{name}' for name in route.idle)}.")
    if whole and not route.complete:
        wrong_usage(f"The route needs {listed((f'--{f.name}' for f in route.missing), 'and')}.")


def pairs(option: str, texts: list[str] | None) -> dict[str, str]:
    found = {}
    for text in texts or ():
        key, equals, value = text.partition("=")
        # Neither message repeats the text: it may be a password.
        if not equals or not key.strip():
            wrong_usage(f"Write {option} as KEY=VALUE.")
        if SURROGATE.search(text):
            wrong_usage(f"A value of {option} is not Unicode text.")
        found[key.strip()] = value
    return found


def edits_for(fmt: Format, settings: list[str] | None) -> dict[str, str]:
    """`--set`, with each key in the catalog's letter case."""
    spelt = {key.lower(): key for key in (*fmt.parameters, *fmt.containers)}
    return {spelt.get(key.lower(), key): value for key, value in pairs("--set", settings).items()}


def finding_line(finding: Finding) -> str:
    key = f"{shortened(finding.key, 120)}: " if finding.key else ""
    return f"{finding.severity}: {key}{finding.message} [{finding.code}]"


def report(findings: Iterable[Finding]) -> None:
    for finding in findings:
        typer.echo(finding_line(finding), err=True)
