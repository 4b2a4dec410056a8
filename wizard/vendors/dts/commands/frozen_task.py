"""Opens the task that an approval froze, without Django."""

from wizard.core.catalog.model import Json
from wizard.core.jsontext import compact
from wizard.core.task import Task
from wizard.library.stored import load_task

NEWEST_FROZEN_VERSION = 3
# A later approval does not say in which stored version its task is. This is the oldest that it
# can be in, and an upgrade from it only adds the members that are missing.
OLDEST_STORED_VERSION = 2


def frozen_task(frozen: dict[str, Json]) -> Task | None:
    """Return None if it takes a newer Replication Wizard to read the approval."""
    version = frozen.get("version", 1)
    if version > NEWEST_FROZEN_VERSION:
        return None
    if version == 1:
        return load_task(1, compact(frozen["content"]))
    return load_task(OLDEST_STORED_VERSION, compact(frozen["task"]))
