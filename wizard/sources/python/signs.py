"""Tells from a file's text whether it is worth parsing."""

import re
from enum import Enum, auto
from functools import cache
from itertools import islice
from typing import NamedTuple

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought, folded
from wizard.sources.python.arguments import GENERIC_REQUEST
from wizard.sources.values import Spot

REQUEST_ENDINGS = ("Request", "AdvanceRequest", "ShrinkRequest")
SEND_ENDINGS = ("", "withoptions", "advance")
GENERIC_SENDS = ("doaction", "doactionwithexception", "getresponse")
# The vendor's samples have this header too, so the SDK is told by what it defines besides.
GENERATED = "auto-generated"
SDK_DEFINITION = re.compile(
    r"^(?:    def \w{1,99}_with_options\(|from \._\w{1,99}_request import )", re.MULTILINE
)
# What comes before an action's name, where it is called without a request object.
BEFORE_ACTION = re.compile(r"""\baction['"]? ?[=:] ?['"]\Z""", re.IGNORECASE)
NOT_A_WORD = re.compile(r"""[\s'",]+""")
# What a fragment assigns, and what only a whole program has.
ASSIGNED = re.compile(
    r"^[ \t]{0,99}+(?:[\w.]{0,99}\.set_(\w{1,40}+)\(|([\w.]{1,99}+) {0,40}+[=:])", re.MULTILINE
)
PROGRAM = re.compile(r"^(?:def|class|async|if|for|while|with|try)\b", re.MULTILINE)
PREAMBLE = re.compile(r"(?:\s++|#[^\n]*+|(?:import|from) [^\n]*+)*+")
LOOKED_BACK = 60
MAX_MENTIONS = 1000
MAX_NOTES = 20


class SdkNames(NamedTuple):
    service: str  # a word that is in the name of its package, and of some of its keywords
    classes: frozenset[str]
    senders: frozenset[str]  # the client's methods that send a request, folded


class FragmentSign(Enum):
    AT_START = auto()  # so if the text does not parse, that is an error
    FURTHER_DOWN = auto()


@cache
def sdk_names(sought: Sought) -> SdkNames:
    classes = [action + ending for action in sought.actions for ending in REQUEST_ENDINGS]
    senders = [folded(action) + ending for action in sought.actions for ending in SEND_ENDINGS]
    senders += [f"{sender}async" for sender in senders]
    return SdkNames(
        sought.command[1],
        frozenset([*classes, GENERIC_REQUEST]),
        frozenset([*senders, *GENERIC_SENDS]),
    )


def is_sdk_source(text: str) -> bool:
    return GENERATED in text[:200] and SDK_DEFINITION.search(text) is not None


def names_service(text: str, sought: Sought) -> bool:
    """Other products have actions of the same names, such as ModifySubscription."""
    service = sought.command[1]
    return any(word in text for word in (service, service.title(), service.upper()))


def may_make_request(text: str, sought: Sought) -> bool:
    if not names_service(text, sought):
        return False
    for action in sought.actions:
        if action not in text:
            continue
        if GENERIC_REQUEST in text:
            return True
        names = [action + ending for ending in REQUEST_ENDINGS]
        if any(name in text and f"class {name}" not in text for name in names):
            return True
    return False


def fragment_sign(text: str, sought: Sought) -> FragmentSign | None:
    preamble = PREAMBLE.match(text)
    start = preamble.end() if preamble else 0
    if PROGRAM.search(text):
        return None
    if text.startswith("json.dumps(", start):
        return FragmentSign.AT_START
    names = {folded(name) for name in sought.fragment_names}
    for match in islice(ASSIGNED.finditer(text), MAX_MENTIONS):
        name = match[1] or match[2].rpartition(".")[2]
        if folded(name) in names:
            return FragmentSign.AT_START if match.start() <= start else FragmentSign.FURTHER_DOWN
    return None


def other_calls(file: SourceFile, sought: Sought) -> list[Finding]:
    """Return a note for each action that is called by its name, or through the command."""
    if not names_service(file.text, sought):
        return []
    notes = []
    for action in sought.actions:
        at = -1
        for _ in range(MAX_MENTIONS):
            at = file.text.find(action, at + 1)
            if at < 0:
                break
            if _is_called(file.text, at, action, sought):
                text = Message(
                    "This call of {action} is not checked. In Python, only the SDK's request "
                    "objects are read.",
                    action=action,
                )
                notes.append((at, Finding("note", "not-checked", "", text)))
    notes.sort(key=lambda each: each[0])
    return [Spot(file, at).finding(note) for at, note in notes[:MAX_NOTES]]


def _is_called(text: str, at: int, action: str, sought: Sought) -> bool:
    if text[at + len(action) : at + len(action) + 1].isalnum():
        return False
    before = text[max(at - LOOKED_BACK, 0) : at]
    if before.rpartition("\n")[2].lstrip().startswith("#"):
        return False
    if BEFORE_ACTION.search(before):
        return True
    return NOT_A_WORD.sub(" ", before).endswith(" ".join([*sought.command, ""]))
