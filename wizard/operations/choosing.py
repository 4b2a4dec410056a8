"""Names the tasks of a file, and chooses one of them."""

from collections import Counter
from dataclasses import replace

from wizard.core.messages import (
    AnyOf,
    Joined,
    Message,
    Text,
    at_most,
)
from wizard.core.quoting import shown
from wizard.core.readers.opened import (
    OpenedTask,
)
from wizard.operations.usage import UsageError

MAX_TASKS_NAMED = 20
MAX_NAME_LENGTH = 300


def choose_task(tasks: list[OpenedTask], name: str | None) -> OpenedTask:
    if name is None and (len(tasks) == 1 or tasks[0].is_default):
        return tasks[0]
    matching = [opened for opened in tasks if opened.goes_by(name)]
    if len(matching) > 1:  # a resource's own name means its task with no other variables
        matching = [opened for opened in matching if not opened.is_variant]
    if len(matching) == 1:
        return matching[0]
    if not any(opened.name for opened in tasks):
        raise UsageError(
            Message("The file names no task, so it takes no {option}."), option=["task"]
        )
    names = at_most(MAX_TASKS_NAMED, [_name_and_route(opened) for opened in tasks])
    text = Message("Choose one of the file's tasks with {option}: {names}.", names=AnyOf(names))
    raise UsageError(text, option=["task"])


def _name_and_route(opened: OpenedTask) -> Text:
    """An ID alone does not tell which of a two-way sync's tasks it is."""
    route = opened.task.route
    about = [route.headline]
    if route.direction:
        about.append(route.direction)
    # Two addresses in code may differ only at their ends.
    name = shown(opened.name, MAX_NAME_LENGTH)
    return Message("{name} ({route})", name=name, route=Joined(about))


def with_unique_names(tasks: list[OpenedTask]) -> list[OpenedTask]:
    """The two directions of a sync share a name, and then each goes by its ID, or its place."""
    if len(tasks) == 1:
        return [replace(tasks[0], name=tasks[0].name or tasks[0].id)]
    counts = Counter(name for opened in tasks for name in {opened.name, opened.id})
    named = []
    for number, opened in enumerate(tasks, 1):
        unique = [name for name in (opened.name, opened.id) if name and counts[name] == 1]
        named.append(replace(opened, name=unique[0] if unique else f"#{number}"))
    return named
