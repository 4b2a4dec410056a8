"""Reads and writes every store, so that a branch can be tried and taken back.

What differs between two ways through the code is unresolved afterwards.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from wizard.core.stand_ins import START, names_in
from wizard.sources.python.arguments import given_as
from wizard.sources.python.limits import MAX_STEPS, TOO_MANY_STEPS
from wizard.sources.python.objects import (
    MORE,
    Class,
    Dict,
    Doubt,
    Entry,
    Function,
    Imported,
    List,
    Object,
    Request,
    Scope,
    Store,
)
from wizard.sources.values import Items, Map, Spot, Unresolved, Value

S = TypeVar("S", bound=Store)
Slot = tuple[Store, Hashable]
Entries = dict[Slot, Entry | None]  # None is an entry that is not there
# By the spot of a store: the entries that a function may change at any time.
Unsteady = dict[Spot, dict[Hashable, Unresolved]]


class Steps:
    """Counts the work for one file."""

    def __init__(self) -> None:
        self.taken = 0

    def take(self, count: int, spot: Spot) -> None:
        self.taken += count
        if self.taken > MAX_STEPS:
            raise spot.error("too-large", TOO_MANY_STEPS)


class Changes(NamedTuple):
    """What one way through some code does."""

    at_end: Entries
    midway: list[tuple[Slot, Entry]]  # what it put there, and then replaced


NO_CHANGES = Changes({}, [])


class _Trial(NamedTuple):
    age: int  # only older stores are taken back
    before: Entries
    midway: list[tuple[Slot, Entry]]


class Memory:
    def __init__(self, steps: Steps, unsteady: Unsteady) -> None:
        self.steps = steps
        self.unsteady = unsteady
        self.opened: set[Spot] = set()
        # They are told before a request or a function gets out of sight.
        self.on_lost: Callable[[Request | Function, Unresolved], None] = lambda lost, why: None
        self._age = 0
        self._trials: list[_Trial] = []

    def new(self, store: S) -> S:
        self._age += 1
        store.age = self._age
        if store.unopened is None:
            self._unsettle(store)
        return store

    def new_list(self, items: Iterable[Object], spot: Spot, *, is_tuple: bool = False) -> List:
        made = self.new(List(spot, is_tuple=is_tuple))
        for index, item in enumerate(items):
            self.put(made, index, Entry(item.spot, item))
        return made

    def thawed(self, value: Value) -> Object:
        """Return a value as something that the program can change."""
        if isinstance(value, Map):
            return self.new(Dict(value.spot, unopened=value))
        if isinstance(value, Items):
            return self.new(List(value.spot, unopened=value))
        return value

    def entries(self, store: Store) -> dict[Hashable, Entry]:
        if store.unopened is not None:
            self._open(store, store.unopened)
        return store.entries

    def get(self, store: Store, key: Hashable) -> Object | None:
        entry = self.entries(store).get(key)
        return entry.value if entry else None

    def put(self, store: Store, key: Hashable, entry: Entry | None) -> None:
        self.steps.take(1, store.spot)
        self.entries(store)
        if key is not MORE and (why := self._why_uncertain(store, key)):
            if entry:
                self.share(entry.value, why)
            entry = Entry(entry.key_spot if entry else why.spot, why)
        self._set(store, key, entry)

    def _why_uncertain(self, store: Store, key: Hashable) -> Unresolved | None:
        more = store.entries.get(MORE)
        if more and more.doubt is Doubt.SHARED and isinstance(more.value, Unresolved):
            return more.value
        return self.unsteady.get(store.spot, {}).get(key) if self.unsteady else None

    def _set(self, store: Store, key: Hashable, entry: Entry | None) -> None:
        if self._trials and store.age <= self._trials[-1].age:
            trial = self._trials[-1]
            present = store.entries.get(key)
            if (store, key) not in trial.before:
                trial.before[store, key] = present
            elif present:
                trial.midway.append(((store, key), present))
        _write(store, key, entry)

    def add_more(self, store: Store, why: Unresolved, doubt: Doubt = Doubt.OTHER_ENTRIES) -> None:
        """Note that the store may have entries that are not known."""
        more = self.entries(store).get(MORE)
        if more is None or doubt > more.doubt:
            self.put(store, MORE, Entry(why.spot, Unresolved(why.name, why.spot), doubt))

    def forget(self, value: Object, why: Unresolved) -> None:
        """Make all in the value unresolved, since code that is not followed may have changed it."""
        for held in self._forget_entries(value, why, is_shared=False):
            self.share(held, why)

    def share(self, value: Object, why: Unresolved) -> None:
        """Forget the value for good, since it can be changed through one that is unresolved."""
        waiting = [value]
        while waiting:
            waiting += self._forget_entries(waiting.pop(), why, is_shared=True)

    def _forget_entries(self, store: Object, why: Unresolved, *, is_shared: bool) -> list[Object]:
        """Return the values that the store held, as far as anything else may hold them too."""
        if isinstance(store, Request | Function):
            self.on_lost(store, why)
        if not isinstance(store, Store) or isinstance(store, Class):
            return []
        has_own_parts = store.unopened is not None
        entries = list(self.entries(store).items())
        self.steps.take(1 + len(entries) // 4, why.spot)
        if isinstance(store, List) and store.is_tuple:
            return [entry.value for _, entry in entries]
        held: list[Object] = []
        for key, entry in entries:
            if not isinstance(entry.value, Unresolved | Imported | Class):
                held.append(entry.value)
                self._set(store, key, Entry(entry.key_spot, Unresolved(why.name, why.spot)))
        self.steps.take(len(held) // 2, why.spot)
        is_for_good = is_shared and isinstance(store, Dict | List)
        self.add_more(store, why, Doubt.SHARED if is_for_good else Doubt.OTHER_ENTRIES)
        return [] if has_own_parts else held

    def try_out(self, action: Callable[[], object]) -> Changes:
        """Run `action`, take back what it did to the stores that were there, and return that."""
        trial = _Trial(self._age, {}, [])
        self._trials.append(trial)
        action()
        self._trials.pop()
        at_end = {}
        for (store, key), entry in trial.before.items():
            at_end[store, key] = store.entries.get(key)
            _write(store, key, entry)
        return Changes(at_end, trial.midway)

    def merge(self, ways: list[Changes], spot: Spot) -> None:
        """Apply what all the ways agree on. The rest of what they change becomes unresolved."""
        slots = dict.fromkeys(slot for way in ways for slot in way.at_end)
        self.steps.take(len(slots) * len(ways) // 4, spot)
        lost: list[tuple[Object, Unresolved]] = []
        if self._trials:  # what a way did midway, the code around it did too
            age = self._trials[-1].age
            for way in ways:
                self.steps.take(len(way.midway) // 4, spot)
                for (store, key), entry in way.midway:
                    if store.age <= age:
                        self._trials[-1].midway.append(((store, key), entry))
        for store, key in slots:
            present = store.entries.get(key)
            outcomes = [way.at_end.get((store, key), present) for way in ways]
            lost += self._merge_slot(store, key, outcomes)
        for value, why in lost:
            self.share(value, why)

    def _merge_slot(
        self, store: Store, key: Hashable, outcomes: list[Entry | None]
    ) -> list[tuple[Object, Unresolved]]:
        """Write the slot. Return the values that can now be changed unseen, through it."""
        entries = [entry for entry in outcomes if entry]
        if not entries:
            self.put(store, key, None)
            return []
        latest = entries[-1]
        if key is MORE:
            self.put(store, key, max(entries, key=lambda entry: entry.doubt))
            return []
        # `try: import x` is meant to succeed.
        for entry in entries:
            if isinstance(entry.value, Imported) and isinstance(store, Scope):
                self.put(store, key, entry)
                why = unresolved_entry(store, key, entry)
                return [(other.value, why) for other in entries]
        is_always_there = len(entries) == len(outcomes)
        is_one_value = all(entry.value is latest.value for entry in entries)
        # A variable that is not there cannot be used, so only the ways that set it count.
        if is_one_value and (is_always_there or type(store) is Scope):
            self.put(store, key, latest)
            return []
        why = unresolved_entry(store, key, latest)
        self.put(store, key, Entry(latest.key_spot, why))
        if isinstance(store, List) and not is_always_there:
            self.add_more(store, why)
        return [(entry.value, why) for entry in entries]

    def blur(self, changes: Changes, spot: Spot) -> None:
        """Make unresolved all that was changed by code which may have stopped anywhere."""
        self.steps.take(3 * len(changes.at_end) + len(changes.midway), spot)
        last_midway = dict(changes.midway)
        stopped: Entries = {}
        for (store, key), entry in changes.at_end.items():
            latest = entry or last_midway.get((store, key)) or store.entries.get(key)
            if latest:
                stopped[store, key] = Entry(latest.key_spot, unresolved_entry(store, key, latest))
        self.merge([NO_CHANGES, Changes(stopped, []), Changes(changes.at_end, [])], spot)
        for (store, key), entry in changes.midway:
            if isinstance(entry.value, Store):
                self.share(entry.value, unresolved_entry(store, key, entry))

    def _open(self, store: Store, value: Map | Items) -> None:
        store.unopened = None
        self.opened.add(store.spot)
        if isinstance(value, Map):
            self.steps.take(len(value.members), store.spot)
            for key, member in value.members.items():
                store.entries[key] = Entry(member.key_spot, self._part_of(store, member.value))
                if START in key:
                    why = Unresolved(store.held_in or "key", member.key_spot)
                    store.entries[MORE] = Entry(why.spot, why, Doubt.UNRESOLVED_KEY)
        else:
            self.steps.take(len(value.items) // 4, store.spot)
            for index, item in enumerate(value.items):
                store.entries[index] = Entry(item.spot, self._part_of(store, item))
        self._unsettle(store)

    def _part_of(self, store: Store, value: Value) -> Object:
        part = self.thawed(value)
        if isinstance(part, Store):
            part.age = store.age
        return part

    def _unsettle(self, store: Store) -> None:
        if self.unsteady:
            for key, why in self.unsteady.get(store.spot, {}).items():
                self.steps.take(1, store.spot)
                store.entries[key] = Entry(why.spot, why)


def unresolved_entry(store: Store, key: Hashable, entry: Entry) -> Unresolved:
    """Return what stands for an entry whose value depends on the way through the code."""
    if isinstance(entry.value, Unresolved):
        return replace(entry.value, variable="")
    return Unresolved(_entry_name(store, key), entry.key_spot)


def _entry_name(store: Store, key: Hashable) -> str:
    """Return the entry as the code would name it: `port`, `request.port` or `tables[name]`."""
    text = key if isinstance(key, str) else ""
    if text and isinstance(store, Scope):
        return text
    owner = store.held_in or type(store).__name__.lower()
    attribute = given_as(text).name
    if not isinstance(store, Dict) and attribute.isidentifier():
        return f"{owner}.{attribute}"
    # A dict's key is the user's text, so only a variable in it is shown.
    variables = names_in(text)
    return f"{owner}[{variables[0] if variables else '...'}]"


def _write(store: Store, key: Hashable, entry: Entry | None) -> None:
    if entry is None or isinstance(store, Request):  # a request's arguments stay in order of time
        store.entries.pop(key, None)
    if entry is not None:
        store.entries[key] = entry
