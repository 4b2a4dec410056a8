"""The options that come from the vendors: the facts of a route, and text in their own notation."""

from functools import cache
from typing import Any

import click

from wizard.core.catalog.model import Fact
from wizard.core.messages import AnyOf, CatalogText, Message
from wizard.core.vendor import Paste
from wizard.vendors import find_format, vendors

# A longer list of values is in the parameter reference.
MAX_CHOICES_IN_HELP = 6


class RouteCommand(click.Command):
    """A command that takes every vendor's route options, and gets those given as `facts`."""

    @property
    def route_options(self) -> dict[str, click.Option]:
        options: dict[str, click.Option] = {}
        for vendor in vendors():
            for name, fact in vendor.facts.items():
                options.setdefault(name, _route_option(fact))
        return options

    def vendor_options(self) -> list[click.Option]:
        return list(self.route_options.values())

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self.vendor_options(), *super().get_params(ctx)]

    def invoke(self, ctx: click.Context) -> Any:
        ctx.params["facts"] = _take_given(ctx, self.route_options)
        return super().invoke(ctx)


class BuildCommand(RouteCommand):
    """A command that also takes the vendors' paste options, and gets those given as `pasted`."""

    @property
    def paste_options(self) -> dict[str, click.Option]:
        options = {}
        for vendor in vendors():
            for format_id, paste in vendor.pastes.items():
                options[paste.option] = _paste_option(format_id, paste)
        return options

    def vendor_options(self) -> list[click.Option]:
        return [*super().vendor_options(), *self.paste_options.values()]

    def invoke(self, ctx: click.Context) -> Any:
        ctx.params["pasted"] = _take_given(ctx, self.paste_options)
        return super().invoke(ctx)


def _take_given(ctx: click.Context, options: dict[str, click.Option]) -> dict[str, str]:
    """Remove these options from the command's arguments, and return those that were used."""
    given = {}
    for name, option in options.items():
        value = ctx.params.pop(option.name or "")
        if value is not None and value is not False:
            given[name] = str(value)
    return given


def _names(option: str) -> list[str]:
    """Return the flag, and a name for its value that none of a command's own arguments has."""
    return [f"--{option}", f"vendor_{option.replace('-', '_')}"]


# Both are cached, since click tells one option from another by identity.
@cache
def _paste_option(format_id: str, paste: Paste) -> click.Option:
    text = Message("{label}, for {format}.", label=paste.label, format=format_id)
    return click.Option(_names(paste.option), metavar="STRING", help=str(text))


@cache
def _route_option(fact: Fact) -> click.Option:
    names = _names(fact.name)
    if fact.type == "flag":
        return click.Option(names, is_flag=True, help=str(CatalogText(fact.choices[-1].help)))
    metavar = "LIST" if fact.type == "many" else "VALUE"
    return click.Option(names, metavar=metavar, help=_help(fact), shell_complete=_complete)


def _help(fact: Fact) -> str:
    label = CatalogText(fact.label)
    values = [choice.value for choice in fact.choices]
    if fact.type == "many":
        text = Message("{label}: any of {values}.", label=label, values=",".join(values))
    elif len(values) > MAX_CHOICES_IN_HELP:
        text = Message("{label}, such as {value}.", label=label, value=values[0])
    else:
        text = Message("{label}: {values}.", label=label, values=AnyOf(values))
    return str(text)


def format_so_far(ctx: click.Context) -> str | None:
    """Return the format on a line that is being completed, where click leaves it unparsed."""
    if fmt := ctx.params.get("fmt"):
        return str(fmt.id)
    return next((word for word in ctx.args if find_format(word)), None)


def _complete(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    name = option.opts[0].removeprefix("--")
    format_id = format_so_far(ctx)
    values = set()
    for vendor in vendors():
        if name in vendor.facts and format_id in (None, *vendor.formats):
            values |= {choice.value for choice in vendor.facts[name].choices}
    return sorted(value for value in values if value.startswith(typed))
