"""The one place where the commands wait and tell the time, so that tests can skip the waits.

Call these as `clock.sleep(...)`: a name that was imported from here could not be replaced.
"""

import time


def now() -> float:
    """Return seconds that only ever grow."""
    return time.monotonic()


def sleep(seconds: float) -> None:
    time.sleep(seconds)
