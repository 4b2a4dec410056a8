import os
import time

import pytest
from darabonba.core import DaraCore

from tests.vendors.dts.live import guard
from tests.vendors.dts.stand_in import KEY_ID, serving
from wizard.cli import wizard_server
from wizard.vendors.dts.live import clock


@pytest.fixture
def dts():
    """A stand-in for DTS without any task. Give it some with `dts.add`."""
    with serving() as stand_in:
        stand_in.key_id = KEY_ID
        yield stand_in


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Stops any connection to another host. The SDK would swallow the error, so it is counted."""
    own_settings = ("DTS_TIMEOUT", "WIZARD_URL", "WIZARD_TOKEN")
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name in own_settings:
            monkeypatch.delenv(name)
    stopped = guard.install(monkeypatch.setattr)
    yield
    # The SDK keeps its connections for the life of the process.
    while DaraCore._sessions:
        DaraCore._sessions.popitem()[1].close()
    assert stopped == []


@pytest.fixture(autouse=True)
def waits(request, monkeypatch):
    """The seconds of each `clock.sleep`. It returns at once, and `clock.now` jumps ahead."""
    skipped = []
    if "real_time" not in request.fixturenames:
        monkeypatch.setattr(clock, "sleep", skipped.append)
        monkeypatch.setattr(clock, "now", lambda: time.monotonic() + sum(skipped))
    monkeypatch.setattr(wizard_server, "WAITS_SECONDS", (0, 0, 0))
    return skipped


@pytest.fixture
def real_time():
    """Let the waits take their time. A test that sets `dts.details_a_second` needs this."""
