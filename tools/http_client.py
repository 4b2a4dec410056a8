"""A person who uses a running server over HTTP, with no browser."""

import html
import json
import re
from http.cookiejar import CookieJar
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import (
    HTTPCookieProcessor,
    HTTPRedirectHandler,
    ProxyHandler,
    Request,
    build_opener,
)

from tools.server import Served

PASSWORD = "correct horse battery"
ROUTE = "job=sync&source=mysql&dest=mysql"
CONFIRM = f"/configurations/save/dts/reserve/confirm/?{ROUTE}"


class Reply(NamedTuple):
    status: int
    text: str
    location: str

    def field(self, name: str) -> str:
        found = re.search(rf'(?:name|id)="{name}"[^>]* value="([^"]*)"', self.text)
        if found is None:
            raise LookupError(f"No field {name} in this {self.status} reply.")
        return html.unescape(found[1])


class _Stay(HTTPRedirectHandler):
    def redirect_request(self, *args: Any) -> None:
        return None


class Member:
    def __init__(self, url: str) -> None:
        self.url, self.cookies = url, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies), _Stay)

    def send(self, path: str, form: dict[str, Any] | None = None, url: str = "") -> Reply:
        """A GET or, with a form, a POST. Cookies ignore ports, so `url` can be another server."""
        token = next((c.value for c in self.cookies if c.name == "csrftoken"), "")
        body = None if form is None else urlencode(form, doseq=True).encode()
        request = Request((url or self.url) + path, body, {"X-CSRFToken": token or ""})
        try:
            answer = self._opener.open(request, timeout=60)
        except HTTPError as error:
            answer = error
        with answer:
            text = answer.read().decode(errors="replace")
            return Reply(answer.status, text, answer.headers.get("Location", ""))

    def join(self, link: str, name: str) -> "Member":
        path = f"/accounts/join/?{urlsplit(link).query}"
        self.send(path)
        if (
            self.send(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD}).status
            != 302
        ):
            raise RuntimeError(f"{name} could not join.")
        return self

    def invite(self, name: str, **roles: str) -> "Member":
        link = self.send("/accounts/people/", {"label": name, **roles}).field("shown-once")
        return Member(self.url).join(link, name)

    def token(self) -> str:
        return self.send("/accounts/", {"do": "token", "name": "script"}).field("shown-once")

    def save(self, name: str, edits: dict[str, str] | None = None, url: str = "") -> Reply:
        draft = {"id": "a", "intent": "create", "edits": {"reserve": edits or {}}}
        return self.send(
            CONFIRM, {"_draft": json.dumps(draft), "memo-name": name, "_key": name}, url
        )


def first_admin(server: Served) -> Member:
    return Member(server.url).join(
        re.findall(r"http\S+token=\S+", server.log.read_text())[0], "admin"
    )
