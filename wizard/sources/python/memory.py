"""Reads and writes every store, so that a branch can be tried and taken back.

What differs between two ways through the code is unresolved afterwards.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from wizard.sources.python.limits import MAX_STEPS, TOO_MANY_STEPS
from wizard.sources.python.objects import (
    MORE,
    Class,
    Dict,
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
Changes = dict[Slot, Entry | None]  # None is an entry that is not there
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


class _Trial(NamedTuple):
    age: int  # only older stores are taken back
    before: Changes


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
        entries = self.entries(store)
        if self.unsteady and (why := self.unsteady.get(store.spot, {}).get(key)):
            if entry:
                self.forget(entry.value, why)
            entry = Entry(entry.key_spot if entry else why.spot, why)
        if self._trials and store.age <= self._trials[-1].age:
            self._trials[-1].before.setdefault((store, key), entries.get(key))
        _write(store, key, entry)

    def add_more(self, store: Store, why: Unresolved) -> None:
        """Note that the store may have entries that are not known."""
        if MORE not in self.entries(store):
            self.put(store, MORE, Entry(why.spot, Unresolved(why.name, why.spot)))

    def forget(self, value: Object, why: Unresolved) -> None:
        """Make all in the value unresolved, since code that is not followed may change it."""
        waiting = [value]
        seen = set()
        while waiting:
            each = waiting.pop()
            if isinstance(each, Request | Function):
                self.on_lost(each, why)
            if not isinstance(each, Store) or isinstance(each, Class) or each in seen:
                continue
            seen.add(each)
            waiting += self._forget_entries(each, why)

    def _forget_entries(self, store: Store, why: Unresolved) -> list[Object]:
        """Return the values that the store held, as far as anything else may hold them too."""
        entries = list(self.entries(store).items())
        self.steps.take(len(entries) // 4, why.spot)
        if isinstance(store, List) and store.is_tuple:
            return [entry.value for _, entry in entries]
        held: list[Object] = []
        for key, entry in entries:
            if isinstance(entry.value, Unresolved | Imported | Class):
                continue
            held.append(entry.value)
            self.put(store, key, Entry(entry.key_spot, Unresolved(why.name, why.spot)))
        self.add_more(store, why)
        return held

    def try_out(self, action: Callable[[], object]) -> Changes:
        """Run `action`, take back what it did to the stores that were there, and return that."""
        trial = _Trial(self._age, {})
        self._trials.append(trial)
        action()
        self._trials.pop()
        changes = {}
        for (store, key), entry in trial.before.items():
            changes[store, key] = store.entries.get(key)
            _write(store, key, entry)
        return changes

    def apply(self, changes: Changes) -> None:
        for (store, key), entry in changes.items():
            self.put(store, key, entry)

    def merge(self, ways: list[Changes], spot: Spot) -> None:
        """Apply what all the ways agree on. The rest of what they change becomes unresolved."""
        slots = dict.fromkeys(slot for way in ways for slot in way)
        self.steps.take(len(slots) * len(ways) // 4, spot)
        lost: list[tuple[Object, Unresolved]] = []
        for store, key in slots:
            present = store.entries.get(key)
            outcomes = [way.get((store, key), present) for way in ways]
            lost += self._merge_slot(store, key, outcomes)
        for value, why in lost:
            self.forget(value, why)

    def _merge_slot(
        self, store: Store, key: Hashable, outcomes: list[Entry | None]
    ) -> list[tuple[Object, Unresolved]]:
        """Write the slot. Return the values that can now be changed unseen, through it."""
        entries = [entry for entry in outcomes if entry]
        if not entries:
            self.put(store, key, None)
            return []
        latest = entries[-1]
        # `try: import x` is meant to succeed.
        for entry in entries:
            if isinstance(entry.value, Imported) and isinstance(store, Scope):
                self.put(store, key, entry)
                return []
        is_always_there = len(entries) == len(outcomes)
        is_one_value = all(entry.value is latest.value for entry in entries)
        # A variable that is not there cannot be used, so only the ways that set it count.
        if is_one_value and (is_always_there or key is MORE or type(store) is Scope):
            self.put(store, key, latest)
            return []
        why = unresolved_entry(store, key, latest)
        self.put(store, key, Entry(latest.key_spot, why))
        if isinstance(store, List) and not is_always_there:
            self.add_more(store, why)
        return [(entry.value, why) for entry in entries]

    def blur(self, changes: Changes, spot: Spot) -> None:
        """Make unresolved all that was changed by code which may have stopped anywhere."""
        midway: Changes = {}
        for (store, key), entry in changes.items():
            latest = entry or store.entries.get(key)
            if latest:
                midway[store, key] = Entry(latest.key_spot, unresolved_entry(store, key, latest))
        self.merge([{}, midway, changes], spot)

    def _open(self, store: Store, value: Map | Items) -> None:
        store.unopened = None
        self.opened.add(store.spot)
        if isinstance(value, Map):
            self.steps.take(len(value.members), store.spot)
            for key, member in value.members.items():
                store.entries[key] = Entry(member.key_spot, self._part_of(store, member.value))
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
    if isinstance(store, Scope) and isinstance(key, str):
        return Unresolved(key, entry.key_spot)
    # A dict's key is the user's text, so the entry goes by the line that sets it.
    return Unresolved(f"line-{entry.key_spot.place.line}", entry.key_spot)


def _write(store: Store, key: Hashable, entry: Entry | None) -> None:
    if entry is None or isinstance(store, Request):  # a request's arguments stay in order of time
        store.entries.pop(key, None)
    if entry is not None:
        store.entries[key] = entry
