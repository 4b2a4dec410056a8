"""Addresses: the route alone, or a link that also carries the values."""

from contextlib import suppress
from urllib.parse import urlencode
from zlib import crc32

from django.http import QueryDict
from django.urls import reverse

from wizard.builder.workspace import INTENTS, Workspace
from wizard.core.catalog.model import Format, Json
from wizard.core.documents import flatten
from wizard.core.findings import ParseError
from wizard.core.jsontext import JsonError, as_text, compact, parse
from wizard.core.paths import ABSENT
from wizard.core.quoting import listed, shown
from wizard.core.route import Route
from wizard.core.secrets import typed_reference
from wizard.core.values import value_type_of
from wizard.core.values.tables import Table, is_rows

SUFFIXES = {"opened": "", "baselines": "~baseline", "running": "~running"}
MAX_LINK = 2000


def address(page: str, route: Route, fmt: Format | None = None) -> str:
    path = reverse(page, args=[route.product.id, *([fmt.id] if fmt else [])])
    # A flag that is off is its default, and only lengthens the address.
    query = urlencode({k: v for k, v in route.values.items() if v != "false"}, safe=",")
    return f"{path}?{query}" if query else path


def _checksum(pairs: list[tuple[str, str]]) -> str:
    return f"{crc32(compact(sorted(pairs)).encode()):08x}"


def link_for(workspace: Workspace, fmt: Format) -> str:
    """The address with every value but the secrets."""
    safe = workspace.without_secrets()
    pairs: list[tuple[str, str]] = (
        [] if safe.intent == "create" else [("intent", safe.intent or "none")]
    )
    for shelf, suffix in SUFFIXES.items():
        pairs += [(name + suffix, compact(held)) for name, held in getattr(safe, shelf).items()]
    for name, edits in safe.edits.items():
        pairs += [(f"{name}.{key}", as_text(typed)) for key, typed in edits.items()]
    base = address("edit", safe.route, fmt)
    if not pairs:
        return base
    # The checksum goes first, so that it survives to give away a link that was cut short.
    values = urlencode([("sum", _checksum(pairs)), *pairs], safe=",/")
    return f"{base}{'&' if '?' in base else '?'}{values}"


def open_link(route: Route, query: QueryDict) -> tuple[Workspace, list[str]]:
    """What the link holds, and a notice for each part that could not be used."""
    product, workspace = route.product, Workspace(route)
    pairs = [(name, str(query[name])) for name in query if name not in (*product.facts, "sum")]
    unused = [name for name, text in sorted(pairs) if not _take(workspace, name, text)]
    notices = []
    if "sum" in query and query["sum"] != _checksum(pairs):
        last = f", above all the last one, {shown(pairs[-1][0])}" if pairs else ""
        notices.append(f"This link was cut short or altered. Check its values{last}.")
    if unused:
        names = listed(map(shown, unused[:10]), "and") + (" and more" if unused[10:] else "")
        notices.append(f"Part of this link is damaged or out of date, and was left out: {names}.")
    return workspace.without_secrets(), notices


def _take(workspace: Workspace, name: str, text: str) -> bool:
    if name == "intent":
        workspace.intent = INTENTS.get(text, workspace.intent)
        return text in INTENTS
    format_name, dot, key = name.partition(".")
    fmt = workspace.route.product.forms.get(format_name.partition("~")[0])
    if fmt is None:
        return False
    if not dot:
        shelf = next((s for s, suffix in SUFFIXES.items() if name == fmt.id + suffix), None)
        if shelf is None:
            return False
        documents = getattr(workspace, shelf)
        with suppress(JsonError):
            if fmt.fits(document := parse(text)):
                documents[fmt.id] = document
        return fmt.id in documents
    removable = flatten.read(fmt, workspace.opened.get(fmt.id)).paths
    if fmt.field_key(key) not in fmt.parameters and (text or key not in removable):
        return False
    workspace.edits.setdefault(fmt.id, {})[key] = text and _typed(fmt, key, text)
    return True


def _typed(fmt: Format, key: str, text: str) -> Json:
    """A link's text in the form that the key's control shows."""
    if key not in fmt.parameters or typed_reference(text) is not text:
        return typed_reference(text)
    parameter = fmt.parameters[key]
    kind = value_type_of(parameter)
    with suppress(JsonError, ParseError):
        if isinstance(kind, Table) and text.startswith("[") and is_rows(rows := parse(text)):
            return rows
        if parameter.choices or isinstance(kind, Table):
            return kind.display(parameter, kind.normalize(parameter, text, ABSENT))
    return text
