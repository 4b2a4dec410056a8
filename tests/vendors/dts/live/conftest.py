import time

import pytest

from tests.vendors.dts.stand_in import KEY_ID, serving
from wizard.vendors.dts.live import clock


@pytest.fixture
def dts():
    """A stand-in for DTS without any task. Give it some with `dts.add`."""
    with serving() as stand_in:
        stand_in.key_id = KEY_ID
        yield stand_in


@pytest.fixture(autouse=True)
def waits(request, monkeypatch):
    """The seconds of each `clock.sleep`. It returns at once, and `clock.now` jumps ahead."""
    skipped = []
    if "real_time" not in request.fixturenames:
        monkeypatch.setattr(clock, "sleep", skipped.append)
        monkeypatch.setattr(clock, "now", lambda: time.monotonic() + sum(skipped))
    return skipped


@pytest.fixture
def real_time():
    """Let the waits take their time. A test that sets `dts.details_a_second` needs this."""
