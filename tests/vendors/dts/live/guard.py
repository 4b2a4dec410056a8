"""Keeps a test from reaching any host but this machine, and even from looking up its name."""

import atexit
import os
import socket

from wizard.core.origins import is_loopback


class OtherHostError(OSError):
    pass


def guarded(function, host_of, stopped):
    """Return `function`, which now refuses another host and adds that to `stopped`."""

    def call(*arguments, **options):
        host = host_of(*arguments, **options)
        if host is not None and not is_loopback(host):
            stopped.append(host)
            raise OtherHostError(f"A test tried to reach {host}.")
        return function(*arguments, **options)

    return call


def host_of_look_up(host, *arguments, **options):
    return host


def host_of_connection(own_socket, address):
    return address[0] if isinstance(address, tuple) else None  # a Unix socket has a path


def install(replace):
    """`replace` works like setattr. Return the list of the hosts that are stopped."""
    stopped = []
    for name in ("getaddrinfo", "gethostbyname"):
        replace(socket, name, guarded(getattr(socket, name), host_of_look_up, stopped))
    for name in ("connect", "connect_ex"):
        function = getattr(socket.socket, name)
        replace(socket.socket, name, guarded(function, host_of_connection, stopped))
    return stopped


def install_for_process():
    """The process then exits with 99 if it has tried."""
    stopped = install(setattr)

    @atexit.register
    def fail_if_tried():
        if stopped:
            os._exit(99)
