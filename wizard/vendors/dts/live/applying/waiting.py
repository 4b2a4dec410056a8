"""Reads a task again and again, until it has settled or shows a change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from wizard.core.messages import Message, Text
from wizard.core.quoting import shortened
from wizard.vendors.dts.live import clock
from wizard.vendors.dts.live.applying.approval import PARAMETERS
from wizard.vendors.dts.live.applying.refusal import ApplyError
from wizard.vendors.dts.live.applying.step import Step
from wizard.vendors.dts.live.cloud import Cloud
from wizard.vendors.dts.live.listing import ListedTask
from wizard.vendors.dts.live.reading import LiveTask, read_detail, read_task

MAX_PAUSE_SECONDS = 15
# A task that is not busy should show a change at once. It gets this long, which is our own number.
GRACE_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Watcher:
    cloud: Cloud
    wait_seconds: float  # for a busy task, each time
    say: Callable[[Text], None]

    def _read(self, listed: ListedTask, steps: Sequence[Step]) -> LiveTask:
        if any(step.call.shape is PARAMETERS for step in steps):
            return read_task(self.cloud, listed)
        return read_detail(self.cloud, listed)

    def settled(self, listed: ListedTask, steps: Sequence[Step]) -> LiveTask:
        """Return the task once it can take these steps, or raise ApplyError."""
        for live, seconds in self._readings(listed, steps):
            if not any(step.must_wait_for(live) for step in steps):
                break
            if seconds >= self.wait_seconds:
                text = Message(
                    "The task {job_id} is still busy: its state is {status}. Run this again later, "
                    "or raise DTS_WAIT.",
                    job_id=listed.job_id,
                    status=shortened(live.status),
                )
                raise ApplyError(text, why="busy")
        return live

    def after_call(self, listed: ListedTask, step: Step) -> LiveTask:
        """Return the task once it has settled and shows the call, or else as it was last read."""
        busy_until = 0.0
        for live, seconds in self._readings(listed, [step]):
            if step.must_wait_for(live):
                busy_until = seconds
            elif step.is_seen_in(live) or seconds - busy_until >= GRACE_SECONDS:
                break
            if seconds >= self.wait_seconds:
                break
        return live

    def _readings(
        self, listed: ListedTask, steps: Sequence[Step]
    ) -> Iterator[tuple[LiveTask, float]]:
        """Yield the task without end, with the seconds since the first reading."""
        start = clock.now()
        pause = 1
        last_status = None
        while True:
            live = self._read(listed, steps)
            yield live, clock.now() - start
            if live.status != last_status:
                last_status = live.status
                text = Message(
                    "Waiting for {job_id}. Its state is {status}.",
                    job_id=listed.job_id,
                    status=shortened(live.status),
                )
                self.say(text)
            clock.sleep(pause)
            pause = min(pause + 1, MAX_PAUSE_SECONDS)
