"""Reads and sets attributes: of modules, classes, their instances and requests."""

from wizard.sources.languages import folded
from wizard.sources.python import disk, requests
from wizard.sources.python.arguments import Given
from wizard.sources.python.frames import Frame
from wizard.sources.python.objects import (
    MORE,
    Class,
    Entry,
    FilePath,
    Imported,
    Instance,
    Object,
    Request,
    Scope,
)
from wizard.sources.values import Unresolved

MAX_NAME_LENGTH = 200


def attribute_of(frame: Frame, owner: Object, name: str, why: Unresolved) -> Object:
    found: Object | None = None
    if isinstance(owner, Imported) and len(owner.name) < MAX_NAME_LENGTH:
        found = Imported(f"{owner.name}.{name}", why.spot)
    elif isinstance(owner, FilePath) and name == "parent":
        found = disk.parent_of(owner)
    elif isinstance(owner, Request):
        found = requests.attribute_of(frame, owner, name)
        if name == "__dict__":
            requests.may_set_any(frame, owner, why)
    elif isinstance(owner, Instance):
        found = _of_instance(frame, owner, name, why)
    elif isinstance(owner, Class):
        found = of_class(frame, owner, name)
    elif isinstance(owner, Scope):
        found = frame.memory.get(owner, name)
    else:
        frame.memory.share(owner, why)  # as in `add = reserve.update`
    return found or why


def of_class(frame: Frame, owner: Class, name: str) -> Object | None:
    """Return the attribute, as far as the class has one line of bases that are in sight."""
    while name not in owner.entries:
        frame.memory.steps.take(1, owner.spot)
        if len(owner.bases) != 1 or not isinstance(owner.bases[0], Class):
            return None
        owner = owner.bases[0]
    return owner.entries[name].value


def _of_instance(frame: Frame, instance: Instance, name: str, why: Unresolved) -> Object | None:
    if name in instance.entries:
        return instance.entries[name].value
    constant = of_class(frame, instance.of, name)
    if constant is None or MORE not in instance.entries:
        return constant
    # This may be any instance: one that has set the attribute, or one of a subclass.
    classes = frame.program.classes
    frame.memory.steps.take(len(classes) // 8, why.spot)
    definitions = {each.spot for each in classes if name in each.entries}
    if len(definitions) > 1 or frame.code.assignments[f".{name}"]:
        return frame.lose([constant], why)
    return constant


def set_attribute(frame: Frame, owner: Object, name: str, value: Object, why: Unresolved) -> None:
    entry = Entry(why.spot, value)
    if isinstance(owner, Request):
        frame.program.outbox.give(owner, Given("attribute", name), entry)
    elif isinstance(owner, Instance | Scope):
        frame.memory.put(owner, name, entry)
    else:
        frame.program.outbox.set_unseen[folded(name)] = why
        frame.memory.share(value, why)
