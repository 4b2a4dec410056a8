"""Makes one POST, within limits of time and size. It follows no redirect.

The timeout of urllib, and of requests too, holds for each read alone. A service that answers one
byte at a time could then hold the sender for ever, so this module hangs up by the clock.
"""

import base64
import os
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import SplitResult, unquote, urlsplit, urlunsplit
from urllib.request import getproxies, proxy_bypass

from wizard.core.origins import is_loopback

TOTAL_SECONDS = 10
# This is shorter, so that there is time to try the host's next address.
CONNECT_SECONDS = 5
MAX_REPLY_BYTES = 16 * 1024
HEADERS = {"Content-Type": "application/json; charset=utf-8", "User-Agent": "replication-wizard"}


@dataclass(frozen=True, kw_only=True)
class Request:
    url: str = field(repr=False)
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Reply:
    status: int
    retry_after: str  # the header, or ""
    body: bytes = field(repr=False)  # only what arrived within the limits


def post(request: Request) -> Reply:
    """Return the reply, whatever its status. Raise OSError or HTTPException if there is none."""
    deadline = time.monotonic() + TOTAL_SECONDS
    url = urlsplit(request.url)
    path_and_query = urlunsplit(("", "", url.path or "/", url.query, ""))

    with closing(_connection_to(url)) as connection:
        connection.connect()
        connection.sock.settimeout(TOTAL_SECONDS)
        with _hanging_up_at(deadline, connection.sock):
            try:
                connection.request("POST", path_and_query, request.body, HEADERS | request.headers)
                response = connection.getresponse()
            except (OSError, HTTPException):
                _require_time_left(deadline)  # if we hung up ourselves, say that
                raise
            with response:
                _require_time_left(deadline)  # headers that we cut short can look whole
                return Reply(
                    status=response.status,
                    retry_after=response.getheader("Retry-After", ""),
                    body=_read_body(response),
                )


def _read_body(response: HTTPResponse) -> bytes:
    """Return the start of the body. If it breaks off, the status may still say all that we need."""
    try:
        return response.read(MAX_REPLY_BYTES)
    except (OSError, HTTPException):
        return b""


def _require_time_left(deadline: float) -> None:
    if time.monotonic() >= deadline:
        raise TimeoutError


@contextmanager
def _hanging_up_at(deadline: float, connected: socket.socket) -> Iterator[None]:
    """End the connection at the deadline, which wakes whatever is waiting to read from it."""
    _require_time_left(deadline)
    # The timer gets a handle of its own, because http.client closes the first when it likes.
    with socket.socket(fileno=os.dup(connected.fileno())) as handle:
        timer = threading.Timer(deadline - time.monotonic(), _hang_up, [handle])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _hang_up(handle: socket.socket) -> None:
    with suppress(OSError):  # the other side was quicker
        handle.shutdown(socket.SHUT_RDWR)


def _connection_to(url: SplitResult) -> HTTPConnection:
    if url.scheme == "http":
        return HTTPConnection(url.netloc, timeout=CONNECT_SECONDS)

    tls = ssl.create_default_context()
    proxy = proxy_for(url)
    if proxy is None:
        return HTTPSConnection(url.netloc, timeout=CONNECT_SECONDS, context=tls)
    connection = HTTPSConnection(
        proxy.hostname or "", proxy.port or 80, timeout=CONNECT_SECONDS, context=tls
    )
    connection.set_tunnel(url.netloc, headers=_proxy_headers(proxy))
    return connection


def proxy_for(url: SplitResult) -> SplitResult | None:
    """Return the proxy in HTTPS_PROXY, unless the host is this machine or is in NO_PROXY."""
    proxy = getproxies().get("https")
    if not proxy or is_loopback(url.hostname or "") or proxy_bypass(url.netloc):
        return None
    if "://" not in proxy:
        proxy = f"http://{proxy}"
    return urlsplit(proxy)


def _proxy_headers(proxy: SplitResult) -> dict[str, str]:
    if not proxy.username:
        return {}
    user = unquote(proxy.username)
    password = unquote(proxy.password or "")
    credentials = base64.b64encode(f"{user}:{password}".encode()).decode()
    return {"Proxy-Authorization": f"Basic {credentials}"}
