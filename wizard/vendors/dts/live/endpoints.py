"""Where the calls go."""

import re
from typing import NamedTuple

from wizard.core.loopback import is_loopback
from wizard.core.messages import Message, Text

_URL = re.compile(
    r"(?:(?P<scheme>https?)://)?"
    r"(?P<host>[a-z0-9][a-z0-9-]{0,62}(?:\.[a-z0-9][a-z0-9-]{0,62}){0,10}|\[[0-9a-f:]{2,45}\])"
    r"(?::(?P<port>[0-9]{1,5}))?/?"
)
HIGHEST_PORT = 65535


class EndpointError(ValueError):
    """Its text never repeats the URL, which may have a password in it."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


class Endpoint(NamedTuple):
    scheme: str
    host: str  # with its port, if it has one

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host}"


def endpoint_of_region(region: str) -> Endpoint:
    """The SDK would choose one endpoint for most regions, which is said to miss their tasks."""
    return Endpoint("https", f"dts.{region}.aliyuncs.com")


def parse_endpoint(text: str) -> Endpoint:
    """Read a URL, or a bare host, which means HTTPS."""
    match = _URL.fullmatch(text.strip().lower())
    if not match or not 0 < int(match["port"] or 443) <= HIGHEST_PORT:
        problem = Message(
            "An endpoint is a host with an optional https:// and port, such as "
            "dts-vpc.cn-hangzhou.aliyuncs.com. It has no path and no user name."
        )
        raise EndpointError(problem)
    scheme = match["scheme"] or "https"
    if scheme == "http" and not is_loopback(match["host"].strip("[]")):
        problem = Message(
            "Calls carry passwords, so http:// is only for this machine. Use https://."
        )
        raise EndpointError(problem)
    host = f"{match['host']}:{match['port']}" if match["port"] else match["host"]
    return Endpoint(scheme, host)
