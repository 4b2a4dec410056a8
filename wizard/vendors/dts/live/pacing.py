"""Keeps all threads together within the rate limits, and says when to try a call again."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from wizard.vendors.dts.live import clock

# The vendor's limit, for an account in a region.
DETAILS_A_SECOND = 40
# The vendor publishes no limit for the other calls. This one is ours, for each call in a region.
OTHER_CALLS_A_SECOND = 40
CALLS_A_SECOND = {
    "DescribeDtsJobs": OTHER_CALLS_A_SECOND,
    "DescribeDtsJobDetail": DETAILS_A_SECOND,
    "DescribeDtsJobConfig": OTHER_CALLS_A_SECOND,
    "ModifyDtsJob": OTHER_CALLS_A_SECOND,
    "ModifyDtsJobConfig": OTHER_CALLS_A_SECOND,
    "ModifyDynamicConfig": OTHER_CALLS_A_SECOND,
    "ModifySubscription": OTHER_CALLS_A_SECOND,
}
# These numbers are ours too.
TRIES_WHEN_THROTTLED = 6
TRIES_OF_A_READ = 3
FIRST_BACK_OFF_SECONDS = 0.5


class Pacer:
    """Lets no more than so many calls reach DTS in any one second.

    Each call needs one of that many tickets, and a ticket is good again a second after its call
    has ended. Counting from the start would not do, since calls take different times to arrive.
    """

    def __init__(self, calls_a_second: int) -> None:
        self._good_from: SimpleQueue[float] = SimpleQueue()
        for _ in range(calls_a_second):
            self._good_from.put(-math.inf)

    @contextmanager
    def turn(self) -> Iterator[None]:
        seconds_early = self._good_from.get() - clock.now()
        try:
            if seconds_early > 0:
                clock.sleep(seconds_early)
            yield
        finally:
            self._good_from.put(clock.now() + 1)


def back_off(failed_tries: int) -> None:
    """Wait twice as long each time. The random part keeps threads from coming back together."""
    seconds = FIRST_BACK_OFF_SECONDS * 2 ** (failed_tries - 1)
    clock.sleep(seconds * random.uniform(1, 1.25))
