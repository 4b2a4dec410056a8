"""What each variable holds at each moment of a script.

Nothing is overwritten, so a value can be worked out long after it was assigned, and only if a
task needs it. A moment is the number of changes that were made before it.
"""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from wizard.sources.shell.expanded import Expanded
from wizard.sources.shell.limits import CHANGES_IN_STEP, LOOK_UPS_IN_STEP
from wizard.sources.shell.script import Script

if TYPE_CHECKING:
    from wizard.sources.shell.expansion import Expander

# These are kept as variables too, under names that no variable can have.
ARGUMENTS = "@"
ANY_VARIABLE = "*"  # it is set where any variable may change, as by `source`
FOLDER = "."  # the working folder
FILE_PREFIX = ">"  # with a path: a file that the script writes

# A plain variable has one item, and one that is unset has none.
Items = list[Expanded]
Compute = Callable[["Expander"], Items | None]


@dataclass(eq=False, slots=True)
class Binding:
    moment: int
    compute: Compute | None  # None if the value is only known at run time
    only_adds_items: bool = False
    is_readonly: bool = False


class Change(NamedTuple):
    moment: int
    binding: Binding | int  # a number: the variable is again what it was at that moment


class Variables:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.names_changed: list[str] = []  # one for each moment
        self.loop_starts = [0]  # the moments at which the loops began that are not yet over
        self._changes: dict[str, list[Change]] = {}

    @property
    def now(self) -> int:
        return len(self.names_changed)

    def is_ever_set(self, name: str) -> bool:
        return name in self._changes

    def binding(self, name: str, moment: int) -> Binding | None:
        """Return what the variable holds, or None if it comes from outside the script."""
        binding = self._last_set(name, moment)
        if binding is None or binding.is_readonly or not name.isidentifier():
            return binding
        any_change = self._last_set(ANY_VARIABLE, moment)
        return any_change if any_change and any_change.moment > binding.moment else binding

    def set(self, name: str, compute: Compute | None, *, only_adds_items: bool = False) -> None:
        self._add(name, Binding(self.now + 1, compute, only_adds_items))

    def forget(self, name: str) -> None:
        self.set(name, None)

    def make_readonly(self, name: str) -> None:
        if binding := self.binding(name, self.now):
            binding.is_readonly = True

    def changed_since(self, moment: int) -> list[str]:
        names = dict.fromkeys(self.names_changed[moment:])
        self.script.spend(len(names) // 2 + (self.now - moment) // CHANGES_IN_STEP)
        return [
            name
            for name in names
            if self._last_set(name, moment) is not self._last_set(name, self.now)
        ]

    def restore(self, names: Iterable[str], moment: int) -> None:
        for name in names:
            last = self._last_change(name, moment)
            # A shortcut, or each call of a function would make the next look-up longer. It must
            # not lead past the start of a loop, where the variable may yet turn out unknown.
            if last and isinstance(last.binding, int) and last.moment > self.loop_starts[-1]:
                self._add(name, last.binding)
            else:
                self._add(name, moment)

    def forget_from(self, name: str, moment: int) -> None:
        """Make a variable unknown from an earlier moment on, as for the next round of a loop."""
        change = Change(moment, Binding(moment, None))
        insort(self._changes[name], change, key=_moment_of)

    def only_gained_items(self, name: str, moment: int) -> bool:
        """Return whether all that has changed the variable since then is `NAME+=(...)`."""
        changes = self._changes[name]
        for index in range(bisect_right(changes, moment, key=_moment_of), len(changes)):
            self.script.spend()
            binding = changes[index].binding
            if isinstance(binding, Binding) and not binding.only_adds_items:
                return False
        return True

    def set_more_than_once(self) -> list[str]:
        return [
            name
            for name, changes in self._changes.items()
            if sum(isinstance(change.binding, Binding) for change in changes) > 1
        ]

    def _add(self, name: str, binding: Binding | int) -> None:
        self.script.spend()
        self.names_changed.append(name)
        self._changes.setdefault(name, []).append(Change(self.now, binding))

    def _last_set(self, name: str, moment: int) -> Binding | None:
        change = self._last_change(name, moment)
        looked_at = 1
        while change and isinstance(change.binding, int):
            change = self._last_change(name, change.binding)
            looked_at += 1
        self.script.spend(looked_at // LOOK_UPS_IN_STEP)
        return change.binding if change and isinstance(change.binding, Binding) else None

    def _last_change(self, name: str, moment: int) -> Change | None:
        changes = self._changes.get(name, [])
        index = bisect_right(changes, moment, key=_moment_of)
        return changes[index - 1] if index else None


def _moment_of(change: Change) -> int:
    return change.moment
