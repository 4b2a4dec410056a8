"""A stand-in, such as `<unresolved var.port>`, is where code has a value only at run time.

It is text, so it fits anywhere: as a value, as a part of one, or as a key. As a key, it says that
its object may have any other members. In a list, it may be any number of items.
"""

import re

from wizard.core.catalog.model import Format, Json
from wizard.core.findings import Finding
from wizard.core.messages import AllOf, PluralMessage, at_most

MAX_NAME_LENGTH = 80
MAX_NAMED = 5
START = "<unresolved "
# No quote, backslash or space, so that a stand-in reads the same however often it is escaped.
STAND_IN = re.compile(rf"{START}([\w.$#@*()\[\]/-]{{1,{MAX_NAME_LENGTH}}})>")
NOT_FOR_A_NAME = re.compile(r"[^\w.$#@*()\[\]/-]")


def stand_in(name: str) -> str:
    """Return the stand-in for the variable or function `name`. It must not quote any value."""
    safe_name = NOT_FOR_A_NAME.sub("_", name[:MAX_NAME_LENGTH])
    return f"{START}{safe_name}>"


def is_stand_in(value: Json) -> bool:
    """Return whether `value` is one stand-in, and nothing besides."""
    return isinstance(value, str) and STAND_IN.fullmatch(value) is not None


def names_in(text: str) -> list[str]:
    """Return the name of each stand-in in `text`, once."""
    return list(dict.fromkeys(STAND_IN.findall(text)))


def unresolved_document(fmt: Format, whole: str) -> Json:
    """Return the document of which nothing is known. `whole` is its stand-in."""
    return [whole] if fmt.containers[""].entries else {whole: whole}


def unresolved_note(key: str, names: list[str]) -> Finding:
    text = PluralMessage(
        "Not checked: {names} is only known at run time.",
        "Not checked: {names} are only known at run time.",
        len(names),
        names=AllOf(at_most(MAX_NAMED, names)),
    )
    return Finding("note", "unresolved", key, text)
