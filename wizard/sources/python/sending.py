"""Keeps each request's arguments as they are when it is sent, or when it gets out of sight."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wizard.sources.languages import folded
from wizard.sources.python.arguments import Given, given_as
from wizard.sources.python.freezing import as_unresolved, frozen
from wizard.sources.python.memory import Memory
from wizard.sources.python.objects import MORE, Entry, Function, Request
from wizard.sources.values import Map, Member, Unresolved, any_members


class Origin(NamedTuple):
    """How the code that makes a request was reached."""

    started_in: Function | None  # the function that was followed without a call
    is_switched_off: bool


class Sent(NamedTuple):
    request: Request
    arguments: Map
    origin: Origin


@dataclass
class _History:
    origin: Origin
    sent: list[Map] = field(default_factory=list)
    last_seen: Map | None = None  # before it went to code that is not followed
    is_changed: bool = True  # since it was last sent or seen


class Outbox:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._histories: dict[Request, _History] = {}
        # The attributes that are set on objects which are not known, and so may be requests.
        self.set_unseen: dict[str, Unresolved] = {}

    def add(self, request: Request, origin: Origin) -> None:
        self._histories[request] = _History(origin)

    def give(self, request: Request, given: Given, entry: Entry) -> None:
        self.memory.put(request, given.spelling, entry)
        self.note_change(request)

    def note_change(self, request: Request) -> None:
        if request in self._histories:
            self._histories[request].is_changed = True

    def send(self, request: Request) -> None:
        if history := self._histories.get(request):
            history.sent.append(self._arguments(request))
            history.last_seen = None
            history.is_changed = False

    def lose(self, request: Request, why: Unresolved) -> None:
        """Note the arguments. Unless the request is sent later, that code is what sends it."""
        history = self._histories.get(request)
        if history and history.is_changed:
            history.is_changed = False
            arguments = self._arguments(request)
            if arguments.members and MORE not in request.entries:
                arguments = replace(arguments, members={**arguments.members, **any_members(why)})
            history.last_seen = arguments

    def all_sent(self) -> list[Sent]:
        sent = []
        for request, history in self._histories.items():
            versions = list(history.sent)
            if history.is_changed and not versions:
                versions.append(self._arguments(request))
            elif history.last_seen:
                versions.append(self._without_stale(history.last_seen))
            sent += [Sent(request, arguments, history.origin) for arguments in versions]
        return sent

    def _arguments(self, request: Request) -> Map:
        self.memory.steps.take(len(request.entries), request.spot)
        members: dict[str, Member] = {}
        for key, entry in request.entries.items():
            if isinstance(key, str):
                members[key] = Member(entry.key_spot, frozen(self.memory, entry.value))
            else:
                members |= any_members(as_unresolved(entry.value))
        return Map(members, request.spot)

    def _without_stale(self, arguments: Map) -> Map:
        members = dict(arguments.members)
        for spelling, member in arguments.members.items():
            if why := self.set_unseen.get(folded(given_as(spelling).name)):
                members[spelling] = replace(member, value=why)
        return replace(arguments, members=members)
