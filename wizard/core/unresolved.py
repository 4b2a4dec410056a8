"""The findings that name what is only known at run time. `stand_ins` has the text for it."""

import re

from wizard.core.catalog.model import Format, Json
from wizard.core.findings import Finding
from wizard.core.messages import AllOf, Message, PluralMessage, at_most

MAX_NAMED = 5
# What a conditional, a loop or an operator makes of a variable. A note names only the variable.
RESULT_OF = re.compile(r"\A(?:if|for|)\(([^()]++)\)(?:\[\*\]|#\d++)*+\Z")


def unresolved_document(fmt: Format, whole: str) -> Json:
    """Return the document of which nothing is known. `whole` is its stand-in."""
    return [whole] if fmt.containers[""].entries else {whole: whole}


def unresolved_note(key: str, names: list[str]) -> Finding:
    names = list(dict.fromkeys(RESULT_OF.sub(r"\1", name) for name in names))
    text = PluralMessage(
        "Not checked: {names} is only known at run time.",
        "Not checked: {names} are only known at run time.",
        len(names),
        names=AllOf(at_most(MAX_NAMED, names)),
    )
    return Finding("note", "unresolved", key, text)


def is_note_on(finding: Finding, variables: list[str]) -> bool:
    """Return whether this is a note that names only these variables, or parts of them."""
    if not variables or finding.code != "unresolved" or not isinstance(finding.text, Message):
        return False
    names = finding.text.arguments.get("names")
    starts = tuple(variable + sign for variable in variables for sign in ".[#")
    return isinstance(names, AllOf) and all(f"{name}.".startswith(starts) for name in names.items)


def unresolved_error(key: str, names: list[str], *, is_other_members: bool = False) -> Finding:
    """Return the finding for a place that would be sent, where a stand-in means nothing."""
    named = AllOf(at_most(MAX_NAMED, names))
    if is_other_members:
        text = PluralMessage(
            "{names} is only known at run time. Set the values that it gives, and remove this.",
            "{names} are only known at run time. Set the values that they give, and remove this.",
            len(names),
            names=named,
        )
    else:
        text = PluralMessage(
            "{names} is only known at run time. Type the value in its place.",
            "{names} are only known at run time. Type the values in their place.",
            len(names),
            names=named,
        )
    return Finding("error", "unresolved", key, text)
