"""The running server: limits, slow clients, logs and stopping."""

import logging
import re
import socket
import sys
import time
from contextlib import ExitStack

import pytest

from tools.http_client import HttpClient, first_admin
from tools.server import served
from wizard.site.logs import RedactingFormatter


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("server"), WIZARD_WORKERS="1") as running:
        yield running


@pytest.fixture(scope="module")
def admin(server):
    return first_admin(server)


def connect(server, first_bytes):
    connection = socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2])), 20)
    connection.sendall(first_bytes)
    return connection


def post(path, length):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
    return f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n".encode()


@pytest.mark.parametrize(("path", "length"), [("/api/v1/check", 33 * 2**20), ("/", 9 * 2**20)])
def test_too_large_a_request_is_refused_before_it_is_sent(server, path, length):
    with connect(server, post(path, length)) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_slow_clients_do_not_hold_up_the_others(server):
    stalls = [
        b"",
        b"GET / HTTP/1.1\r\nHost: loc",
        post("/dts/reserve/check/", 1000) + b"a=",
        b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",  # never closes
    ]
    with ExitStack() as stack:
        for first_bytes in stalls * 25:
            stack.enter_context(connect(server, first_bytes))
        time.sleep(0.3)
        began = time.monotonic()
        assert HttpClient(server.url).send("/").status == 200
        assert time.monotonic() - began < 3


def test_the_log_has_requests_and_no_query_or_share_link(server, admin):
    admin.send("/dts/reserve/?job=sync&reserve.destTopic=hunter2")
    admin.send("/s/hunter2")
    connect(server, b"GET /x?a=hunter2 HTTP/9\r\n\r\n").close()
    assert admin.send("/healthz").status == 200
    log = server.log.read_text()
    assert "GET /dts/reserve/ 200" in log
    assert "hunter2" not in log
    assert log.count("token=") == 1  # where the first admin's link is printed


def test_a_stop_lets_a_request_finish(tmp_path):
    with (
        served(tmp_path) as running,
        connect(running, post("/dts/reserve/check/", 3) + b"a") as connection,
    ):
        time.sleep(0.5)
        running.process.terminate()
        time.sleep(1.5)
        connection.sendall(b"=1")
        assert connection.recv(100).startswith(b"HTTP/1.1 200")
        connection.close()
        assert running.process.wait(25) == 0
    assert not list(tmp_path.glob("replication-wizard-static-*"))


def test_a_logged_exception_says_where_but_not_what_was_typed():
    typed = "hunter2"
    try:
        int(typed)
    except ValueError:
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": sys.exc_info()})
    line = RedactingFormatter().format(record)
    assert "int(typed)" in line
    assert line.endswith("ValueError")
    assert typed not in line


@pytest.mark.parametrize("path", ["/", "/accounts/", "/api/v1/docs", "/admin/accounts/team/add/"])
def test_no_file_that_a_page_loads_is_left_out(admin, path):
    page = admin.send(path)
    assert page.status == 200
    for address in re.findall(r'"(/static/[^"]+)"', page.text):
        assert admin.send(address).status == 200


def test_a_reply_to_head_has_no_body_and_logs_no_warning(server):
    request = b"HEAD / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    with connect(server, request) as connection, connection.makefile("rb") as reply:
        assert reply.read().endswith(b"\r\n\r\n")
    assert "HEAD" not in "".join(re.findall(r"WARNING.*", server.log.read_text()))
