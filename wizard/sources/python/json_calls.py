"""What the `json` module does."""

import json
from functools import partial
from typing import Any

from wizard.core.findings import Finding
from wizard.core.jsontext import JsonError, count_keys, parse
from wizard.core.limits import MAX_KEYS_IN_FILE
from wizard.core.messages import Message
from wizard.sources.python import disk
from wizard.sources.python.containers import known_items
from wizard.sources.python.frames import Frame
from wizard.sources.python.freezing import frozen
from wizard.sources.python.loaded import LoadedMembers
from wizard.sources.python.objects import Arguments, FilePath, Object, known_int, known_text
from wizard.sources.python.texts import CHARACTERS_PER_STEP
from wizard.sources.values import Encoded, Map, Scalar, Spot, String, Unresolved

SWITCHES = ("ensure_ascii", "sort_keys")
VALUES_PER_STEP = 2
MAX_INDENT = 16
REPEATED_KEY = Message("This key is in the dict twice. Python keeps only this last value.")


def dumps(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    value = arguments.get(0, "obj")
    if value is None or arguments.more or "cls" in arguments.keywords:
        return why
    # An option that is not known changes the spelling of the JSON, and not its value.
    options = _options(frame, arguments)
    return Encoded(frozen(frame.memory, value), why.spot, partial(json.dumps, **options))


def _options(frame: Frame, arguments: Arguments) -> dict[str, Any]:
    given = {name: entry.value for name, entry in arguments.keywords.items()}
    options: dict[str, Any] = {}
    for name in SWITCHES:
        if isinstance(switch := given.get(name), Scalar):
            options[name] = switch.value
    indent = known_int(given.get("indent"))
    if indent is not None and indent <= MAX_INDENT:
        options["indent"] = indent
    if "separators" in given:
        separators = [known_text(item) for item in known_items(frame, given["separators"]) or []]
        if len(separators) == 2 and all(each and len(each) <= 3 for each in separators):
            options["separators"] = tuple(separators)
    return options


def load(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    file = arguments.get(0, "fp")
    if not isinstance(file, FilePath):
        return why
    return loads(frame, arguments._replace(positional=[disk.text_in(frame, file, why)]), why)


def loads(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    text = arguments.get(0, "s")
    if arguments.keywords.keys() - {"s", "fp"}:  # such as a hook
        return why
    if isinstance(text, Unresolved):
        return text
    if isinstance(text, Encoded):
        return frame.memory.thawed(text.value)
    if not isinstance(text, String) or not text.is_known or not frame.program.may_follow(why.spot):
        return why
    return _loaded(frame, text, why)


def _loaded(frame: Frame, text: String, why: Unresolved) -> Object:
    frame.memory.steps.take(len(text.text) // CHARACTERS_PER_STEP, why.spot)
    values = count_keys(text.text)
    if values > MAX_KEYS_IN_FILE:
        return why
    frame.memory.steps.take(values // VALUES_PER_STEP, why.spot)
    if not _is_json(frame, text, why.spot):
        return why
    reader = frame.program.json_reader
    start = len(text.text) - len(text.text.lstrip())
    if text.text[start] == "{":
        # Not at the brace, whose place takes long to work out in a text full of escapes.
        return frame.memory.thawed(Map(LoadedMembers(text, start, reader), text.spot))
    if text.text[start] != "[":
        return why
    frame.memory.steps.take(values // 2, why.spot)
    data = reader.read(text.text, start, text.spot_at)
    return frame.memory.thawed(data.value) if data else why


def _is_json(frame: Frame, text: String, call: Spot) -> bool:
    try:
        parse(text.text, max_keys=MAX_KEYS_IN_FILE)
    except JsonError as error:
        message = Message("The JSON cannot be read: {cause}.", cause=error.cause)
        finding = Finding("error", error.code, "", message)
        if _python_reads(text.text, error):
            finding = finding._replace(severity="warning")
        frame.program.slips[call] = [text.spot_at(error.at).finding(finding)]
        return False
    return True


def _python_reads(text: str, error: JsonError) -> bool:
    """Python is less strict than the wizard, as about a key that is there twice."""
    if error.code == "too-large":
        return True
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def repeated_key(spot: Spot) -> Finding:
    return spot.finding(Finding("warning", "duplicate", "", REPEATED_KEY))
