"""What the SDK's request objects do."""

from wizard.core.stand_ins import START
from wizard.sources.languages import folded
from wizard.sources.python.arguments import GENERIC_REQUEST, Given, Way, given_as
from wizard.sources.python.frames import Frame
from wizard.sources.python.freezing import as_unresolved
from wizard.sources.python.objects import MORE, Arguments, Dict, Entry, Object, Request, known_text
from wizard.sources.python.sending import Origin
from wizard.sources.values import Scalar, Spot, Unresolved

READING_METHODS = ("to_map", "validate")
ADDING_METHODS = ("add_query_param", "add_body_params")
MAP_SETTERS = ("set_query_params", "set_body_params")


def is_sought(frame: Frame, full_name: str, arguments: Arguments) -> bool:
    """Return whether the class is the SDK's, and not another of the same name."""
    names = " ".join([full_name, *arguments.keywords]).lower()
    return frame.program.sdk.service in names or full_name.endswith(GENERIC_REQUEST)


def new_request(frame: Frame, kind: str, arguments: Arguments, spot: Spot) -> Request:
    program = frame.program
    request = frame.memory.new(Request(spot, kind=kind, function=frame.function_name))
    if not program.is_scouting:
        program.outbox.add(request, Origin(program.started_in, program.is_switched_off))
    # The order of the SDK's parameters differs between its versions.
    if arguments.positional:
        frame.memory.add_more(request, Unresolved("positional-arguments", spot))
    if arguments.more:
        frame.memory.add_more(request, arguments.more)
    for name, entry in arguments.keywords.items():
        program.outbox.give(request, Given("keyword", name), entry)
    return request


def attribute_of(frame: Frame, request: Request, name: str) -> Object | None:
    frame.memory.steps.take(len(request.entries) // 4, request.spot)
    for key, entry in reversed(request.entries.items()):
        if isinstance(key, str) and folded(given_as(key).name) == folded(name):
            return entry.value
    return None


def call_method(
    frame: Frame, request: Request, name: str, arguments: Arguments, why: Unresolved
) -> Object:
    outbox = frame.program.outbox
    first = arguments.get(0, "m")
    second = arguments.get(1)
    if name in READING_METHODS or name.startswith("get_"):
        return why
    if name == "from_map" and first:
        _give_all(frame, request, "map", first)
        return request
    if name in MAP_SETTERS and first:
        _give_all(frame, request, "parameter", first)
    elif name in ADDING_METHODS and first and second and (key := known_text(first)):
        outbox.give(request, Given("parameter", key), Entry(first.spot, second))
    elif name.startswith("set_") and first:
        outbox.give(request, Given("setter", name.removeprefix("set_")), Entry(why.spot, first))
    elif name != "add_header":
        may_set_any(frame, request, why)
    return Scalar(None, why.spot)


def _give_all(frame: Frame, request: Request, way: Way, members: Object) -> None:
    if not isinstance(members, Dict):
        may_set_any(frame, request, as_unresolved(members))
        return
    if why := frame.memory.get(members, MORE):
        may_set_any(frame, request, as_unresolved(why))
    for key, entry in members.entries.items():
        is_skipped = isinstance(entry.value, Scalar) and entry.value.value is None
        if isinstance(key, str) and START not in key and not is_skipped:
            frame.program.outbox.give(request, Given(way, key), entry)


def may_set_any(frame: Frame, request: Request, why: Unresolved) -> None:
    frame.memory.forget(request, why)
    frame.program.outbox.note_change(request)
