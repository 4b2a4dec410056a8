"""The guard is tried on a function that only takes notes, so no test here can reach anything."""

import os
import socket

import pytest

from tests.vendors.dts.live import guard


@pytest.mark.parametrize("host", ["192.0.2.1", "2001:db8::1", "dts.invalid", "127.0.0.1.invalid"])
def test_another_host_is_stopped_and_counted(host):
    reached = []
    stopped = []
    look_up = guard.guarded(reached.append, guard.host_of_look_up, stopped)
    connect = guard.guarded(lambda _, to: reached.append(to), guard.host_of_connection, stopped)
    with pytest.raises(guard.OtherHostError):
        look_up(host)
    with pytest.raises(guard.OtherHostError):
        connect(None, (host, 443))
    assert (reached, stopped) == ([], [host, host])


@pytest.mark.parametrize("address", [("127.0.0.1", 1), ("::1", 1, 0, 0), ("localhost", 1), "file"])
def test_this_machine_is_let_through(address):
    connect = guard.guarded(lambda _, to: to, guard.host_of_connection, [])
    assert connect(None, address) == address


def test_each_live_test_has_the_guard_and_nothing_of_the_developers():
    assert socket.getaddrinfo.__module__ == socket.socket.connect.__module__ == guard.__name__
    assert [name for name in os.environ if name.lower().endswith("_proxy")] == []
    assert os.environ["ALIBABA_CLOUD_ECS_METADATA_DISABLED"] == "true"
    assert os.environ["ALIBABA_CLOUD_CLI_PROFILE_DISABLED"] == "true"
