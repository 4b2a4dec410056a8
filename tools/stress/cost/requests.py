"""The costly requests that need no account."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tools.stress.cost import documents, object_changes, object_choices, source_texts
from tools.stress.cost.documents import SYNC, WIDE, Sample
from wizard.core import limits
from wizard.core.catalog.model import Json
from wizard.core.documents import flatten
from wizard.core.jsontext import as_text, compact
from wizard.operations.usage import format_named
from wizard.vendors import products

ENCODED = "application/x-www-form-urlencoded"
JSON = "application/json"
CSRF_TOKEN = "a" * 32  # the form's check only asks that the cookie and the header agree
LIVE_CHECK = f"/dts/reserve/check/?{urlencode(SYNC)}"
PAGES = {
    "route": "/{product}/",
    "edit": "/{product}/{format}/",
    "live check": "/{product}/{format}/check/",
    "link": "/{product}/{format}/link/",
    "explain": "/{product}/{format}/explain/",
    "export": "/{product}/{format}/export/",
    "save": "/configurations/save/{product}/{format}/",
}
API_CALLS = ("fields", "build", "check", "diff", "schema", "configurations")


class Request(NamedTuple):
    name: str
    path: str
    body: bytes
    content_type: str = ENCODED
    is_chunked: bool = False


def every_request() -> Iterator[tuple[str, Iterator[Request]]]:
    """Yield groups of requests, each under the name of what they carry."""
    yield "bodies at and past the limits", _bodies()
    yield "drafts that no page wrote", _forged_drafts()
    yield "pasted notations", _pastes()
    yield "patterns and paths", _object_choices()
    yield "changes of a DbList, and their undo", _object_changes()
    yield "the source's list, as a file", _source_files()
    yield "the source's list, packed", _packed_source_lists()
    for name, before, after in documents.files():
        yield name, _with_files(before, after)
    for sample in documents.samples():
        yield sample.name, _with_sample(sample)


def form(name: str, path: str, fields: dict[str, str]) -> Request:
    return Request(name, path, urlencode(fields).encode())


def api_call(name: str, body: Json, remark: str = "") -> Request:
    return Request(f"API {name} {remark}".strip(), f"/api/v1/{name}", compact(body).encode(), JSON)


def upload(name: str, path: str, texts: dict[str, str]) -> Request:
    files = {field: SimpleUploadedFile("a", text.encode()) for field, text in texts.items()}
    return Request(name, path, encode_multipart(BOUNDARY, files), MULTIPART_CONTENT)


def _with_files(before: str, after: str) -> Iterator[Request]:
    yield form("Start, pasted", "/", {"document": before})
    yield upload("Start, uploaded", "/", {"document-file": before})
    yield upload("Compare", "/diff/", {"before-file": before, "after-file": after})
    yield api_call("check", {"document": before})
    yield api_call("diff", {"before": before, "after": after})
    yield api_call("build", {"format": "reserve", "from": before, "as": "python"}, "from")


def _with_sample(sample: Sample) -> Iterator[Request]:
    before = compact(sample.document)
    after = compact(sample.other)
    asked = {"format": sample.format, "route": sample.route}
    yield form("Start", "/", {"document": before, "format": sample.format})
    yield form("Compare", "/diff/", {"before": before, "after": after, "format": sample.format})
    yield api_call("check", asked | {"document": before})
    yield api_call("diff", {"before": before, "after": after, "format": sample.format})
    yield api_call("build", asked | {"from": before}, "from")
    typed = flatten.read(format_named(sample.format), sample.other).values
    yield api_call("build", asked | {"from": before, "change": True, "set": typed}, "change")
    yield api_call("fields", asked | {"set": typed})

    change = {
        "intent": "change",
        "opened": {sample.format: sample.other},
        "baselines": {sample.format: sample.document},
    }
    yield from _on_pages("change", sample.format, sample.route, change, ("edit", "export"))
    edited = {
        "intent": "change",
        "opened": {sample.format: sample.document},
        "edits": {sample.format: {key: as_text(value) for key, value in typed.items()}},
    }
    yield from _on_pages("edited", sample.format, sample.route, edited, PAGES)


def _on_pages(
    name: str, fmt: str, route: dict[str, str], draft: Json, pages: Iterable[str]
) -> Iterator[Request]:
    product = format_named(fmt).product.id
    body = urlencode({"_draft": compact({"id": "a"} | draft), "_format": fmt}).encode()
    query = urlencode(route)
    for page in pages:
        path = PAGES[page].format(product=product, format=fmt)
        yield Request(f"{page}, {name}", f"{path}?{query}", body)


def _forged_drafts() -> Iterator[Request]:
    for count in (limits.MAX_KEYS - 10, limits.MAX_KEYS_IN_FILE):
        keys = {f"k{n}": "a" for n in range(count)}
        for member in ("opened", "edits"):
            draft = {"intent": "change", member: {"reserve": keys}}
            yield from _on_pages(
                f"{count} keys in {member}", "reserve", SYNC, draft, ("edit", "export")
            )
        for member in ("details", "memo"):
            draft = {"intent": "create", member: keys}
            yield from _on_pages(
                f"{count} keys in {member}", "reserve", SYNC, draft, ("edit", "export")
            )
    for size, last in ((limits.MAX_EMOJI_DRAFT_BYTES, WIDE), (limits.MAX_DRAFT_BYTES, "中")):
        draft = {"intent": "create", "opened": {"reserve": {"a": "&" * (size - 200) + last}}}
        yield from _on_pages(f"{size} bytes", "reserve", SYNC, draft, ("edit", "export"))


def _pastes() -> Iterator[Request]:
    for product in products():
        for fmt, paste in product.vendor.pastes.items():
            route = {name: fact.choices[0].value for name, fact in product.facts.items()}
            path = f"/{product.id}/{fmt}/?{urlencode(route)}"
            many = "&".join(f"a{n}=b" for n in range(limits.MAX_KEYS - 10))
            texts = [each * (limits.MAX_FILE_BYTES // 2) for each in ("a&", "a\n", "%2", "{;")]
            for text in (many, *texts):
                yield form(f"{text[:4]!r}…", path, {"_paste": text})
                body = {"format": fmt, "route": route, paste.option: text}
                yield api_call("build", body, f"{text[:4]!r}…")


def _source_files() -> Iterator[Request]:
    for name, source, text in source_texts.texts():
        path = f"/dts/db-list/?{urlencode(SYNC | {'source': source})}"
        fields = {
            "_draft": compact({"id": "a", "intent": "create"}),
            "_fields": "db-list",
            "_source_database": "shop",
            "_source_file": SimpleUploadedFile("a", text),
        }
        yield Request(name, path, encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT)


def _packed_source_lists() -> Iterator[Request]:
    whole = {"db-list": {"shop": {"name": "shop", "all": True}}}
    draft = compact({"id": "a", "intent": "create", "opened": whole})
    for name, text in source_texts.packed_texts():
        fields = {"_draft": draft, "_parked": compact({"source_list": text}), "_format": "db-list"}
        for page in ("edit", "live check", "export"):
            path = PAGES[page].format(product="dts", format="db-list")
            yield form(f"{page}, {name}", f"{path}?{urlencode(SYNC)}", fields)


def _object_choices() -> Iterator[Request]:
    for name, members in object_choices.choices():
        yield api_call("build", {"format": "db-list", "route": SYNC} | members, name)


def _object_changes() -> Iterator[Request]:
    path = f"/dts/db-list/export/?{urlencode(SYNC)}"
    for name, before, after in object_changes.changes():
        lists = {"baselines": {"db-list": before}, "opened": {"db-list": after}}
        draft = compact({"id": "a", "intent": "change"} | lists)
        yield form(name, path, {"_draft": draft})
        yield form(f"the undo of {name}", path, {"_draft": draft, "_undo": "yes"})


def _bodies() -> Iterator[Request]:
    most = limits.MAX_REQUEST_BYTES - 1000
    started = b"_fields=reserve&etlOperatorCtl=Y&"
    places = [
        (LIVE_CHECK, b"_draft"),
        (LIVE_CHECK, started + b"etlOperatorSetting:text"),
        (LIVE_CHECK.replace("check/", ""), started + b"etlOperatorSetting:text"),
        (LIVE_CHECK.replace("check/", ""), started + b"maxRetryTime"),
        ("/", b"document"),
        ("/accounts/sign-in/", b"password=a&username"),
        ("/accounts/sign-in/", b"_draft"),
    ]
    longest = b"%EF%B7%BA" * limits.MAX_ACCOUNT_FIELD_LENGTH  # each normalizes to 18
    for path in ("/accounts/sign-in/", "/accounts/join/", "/admin/login/"):
        yield Request(f"{path} name", path, b"password=a&username=" + longest)
        yield Request(f"{path} password", path, b"username=a&password=" + longest)
    for path, field in places:
        name = f"{path.partition('?')[0]} {field.decode().rpartition('&')[2]}"
        for escapes in (3_900_000, limits.MAX_ENCODED_FORM_BYTES // 3 - 100, 10_000_000):
            yield Request(f"{name}: {escapes:,} of %22", path, field + b"=" + b"%22" * escapes)
        for size in (limits.MAX_FILE_BYTES - 100, limits.MAX_DRAFT_BYTES - 100, most):
            body = field + b"=" + b"'" * size + WIDE.encode()
            yield Request(f"{name}: {size:,} of '", path, body)
    yield Request("empty fields", LIVE_CHECK, b"&" * most)
    yield Request("the most fields", LIVE_CHECK, b"a=%22&" * (limits.MAX_FORM_FIELDS - 1))
    yield Request("chunks", "/api/v1/check", b" " * most, JSON, is_chunked=True)
    yield Request("too many chunks", "/api/v1/check", b" " * 4 * most, JSON, is_chunked=True)

    part = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="a"\r\n\r\n'.encode()
    most = limits.MAX_UPLOAD_BYTES - 1000
    parts = {
        "the most parts": (part + b"a\r\n") * (limits.MAX_UPLOAD_FIELDS - 1),
        "parts without a name": f"--{BOUNDARY}\r\n\r\n".encode() * (most // 20),
        "near boundaries": part + f"\r\n--{BOUNDARY[:-1]}".encode() * (most // 20),
        "long headers": (part[:-4] + b";" * 900 + b"\r\n\r\n\r\n") * (limits.MAX_UPLOAD_FIELDS - 1),
    }
    for name, body in parts.items():
        yield Request(name, "/", body, MULTIPART_CONTENT)

    keys = {f"{n:x}": 1 for n in range(limits.MAX_KEYS_IN_REQUEST - 10)}
    for call in API_CALLS:
        yield api_call(call, keys, "with unknown members")
        yield api_call(
            call, {"format": "'" * (limits.MAX_JSON_BODY_BYTES - 100) + WIDE}, "with a long format"
        )
    for member in ("route", "set", "details", "secrets", "from"):
        yield api_call("build", {"format": "reserve", member: keys}, f"with a long {member}")
