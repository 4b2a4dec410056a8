"""Arguments that were cut from their resource or call, such as `reserve = "..."`.

Many a file has a variable called `parameters` or `db_list`, so the value must be ours too.
"""

from dataclasses import replace

from wizard.core.catalog.model import Format, Json, Product
from wizard.core.readers.claims import Claim, claim_of
from wizard.core.readers.opened import OpenError
from wizard.core.readers.unquote import ESCAPED
from wizard.sources.blocks import Block
from wizard.sources.code_source import CodeSource
from wizard.sources.plain import PlainWriter
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.fields import folded
from wizard.vendors.dts.readers.lone_lists import is_object_list

# The format of each argument that holds a document, by its folded name.
FORMATS = {
    "reserve": "reserve",
    "reserved": "reserve",
    "dblist": "db-list",
    "jobparameters": "parameters",
    "parameters": "parameters",
    "datacheckconfigure": "data-check",
}
# These names are so rare elsewhere that broken JSON under them counts, whatever it holds.
TELLING_NAMES = ("reserve", "datacheckconfigure")
# What broken JSON must hold to be taken for ours.
TELLING_WORDS = {"db-list": ('"all', '"Table'), "parameters": ('"module',)}


def request_of_fragment(product: Product, block: Block) -> CodeRequest | None:
    members = block.arguments.members
    documents = [name for name in members if folded(name) in FORMATS]
    writer = PlainWriter()  # one for all, since a name has any number of spellings
    ours = []
    for name in documents:
        if _is_ours(product, folded(name), CodeSource(members[name].value, writer)):
            ours.append(name)
    if not ours:
        return None
    calls = api_names()["request_fields"].values()
    fields = {folded(field) for call in calls for field in call} - FORMATS.keys()
    kept = {name: members[name] for name in members if name in ours or folded(name) in fields}
    return CodeRequest(action="", arguments=replace(block.arguments, members=kept), facts={})


def _is_ours(product: Product, name: str, source: CodeSource) -> bool:
    fmt = product.formats[FORMATS[name]]
    if not isinstance(source.value, str):
        return _is_claimed(fmt, source.value)
    text = source.value.strip()
    if not text.startswith(("{", "[", '"')) and not ESCAPED.match(text):
        return False
    try:
        document = source.inside((), source.value).value
    except OpenError:
        unescaped = text.replace("\\", "")
        return name in TELLING_NAMES or any(w in unescaped for w in TELLING_WORDS.get(fmt.id, ()))
    return _is_claimed(fmt, document)


def _is_claimed(fmt: Format, document: Json) -> bool:
    if fmt.id == "db-list":
        return is_object_list(document)
    return bool(document) and claim_of(fmt, document) is not Claim.NONE
