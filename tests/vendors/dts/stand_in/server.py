"""Serves a stand-in over plain HTTP on loopback, and keeps connections open as DTS does."""

import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.vendors.dts.stand_in.gateway import Received, StandIn


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or each reply on an open connection waits 40 ms

    def handle(self):
        with suppress(ConnectionError):  # the client gave up
            super().handle()

    def do_POST(self):
        dts = self.server.dts
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        query = urlsplit(self.path).query
        fields = dict(parse_qsl(f"{query}&{body}", keep_blank_values=True))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = dts.receive(Received(headers["x-acs-action"], fields, headers, query, body))
        dts.closing.wait(None if reply == "hang" else dts.latency)
        if reply in ("hang", "drop"):
            self.close_connection = True
            return
        content = reply.body.encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # with the default of 5, some of 16 threads would wait a second

    def __init__(self, dts, port):
        self.dts = dts
        self.sockets = []
        super().__init__(("127.0.0.1", port), _Handler)

    def process_request(self, request, client_address):
        self.dts.connections += 1
        self.sockets.append(request)
        super().process_request(request, client_address)

    def server_close(self):
        # A later stand-in may get this port, and a client must not go on talking to this one.
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        super().server_close()


@contextmanager
def serving(*jobs, port=0, tls=None):
    """Yield a StandIn that has these tasks, and answers at its `host` over plain HTTP.

    With `tls`, an SSLContext, it answers over HTTPS.
    """
    dts = StandIn(*jobs)
    with _Server(dts, port) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        dts.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield dts
        finally:
            dts.closing.set()
            server.shutdown()
