"""A script may have more calls than a file has tasks, since a change repeats them for each ID."""

from wizard.core.readers.sizes import refuse_many_tasks
from wizard.core.values.ids import MAX_IDS

MAX_CALLS = 3 * MAX_IDS  # the most that one exported script has


def refuse_many_calls(count: int) -> None:
    """Raise OpenError past the limit. The vendor's reader holds a file to its limit of tasks."""
    if count > MAX_CALLS:
        refuse_many_tasks(count)
