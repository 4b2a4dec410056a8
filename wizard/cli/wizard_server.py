"""The wizard's own server, as a command reaches it through WIZARD_URL and WIZARD_TOKEN."""

import hashlib
import json
import os
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from wizard.core.catalog.model import Json
from wizard.core.messages import Message, Text
from wizard.core.remote_error import RemoteError
from wizard.operations.usage import UsageError

TIMEOUT_SECONDS = 60


class ServerError(RemoteError):
    """The server refused a request, or could not be reached. The text is safe to print."""

    def __init__(self, text: Text, status: int | None = None) -> None:
        super().__init__(text)
        self.status = status  # None if no reply came


class Approved(NamedTuple):
    configuration: dict[str, Json]  # the API's reply for the approved revision
    revision: int
    sha256: str
    frozen: dict[str, Json]  # what the approval froze, in the version that it was stored in


class WizardServer:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self._token = token

    def get(self, path: str) -> Json:
        """`path` is what follows /api/v1/. Every method raises ServerError."""
        return json.loads(self._send("GET", path, None))

    def post(self, path: str, body: Json) -> Json:
        return json.loads(self._send("POST", path, json.dumps(body).encode()))

    def approved(self, configuration_id: int) -> Approved:
        """Return the revision that is approved now. Without one, the error's status is 409."""
        path = f"configurations/{configuration_id}"
        number = self.get(path)["approved_revision"]
        if number is None:
            text = Message("No revision of configuration {id} is approved.", id=configuration_id)
            raise ServerError(text, 409)
        configuration = self.get(f"{path}?revision={number}")
        frozen, sha256 = self.frozen(f"{path}/approval?revision={number}")
        return Approved(configuration, number, sha256, frozen)

    def frozen(self, path: str) -> tuple[dict[str, Json], str]:
        """Return what an approval froze, and the SHA-256 of the bytes that came."""
        body = self._send("GET", path, None)
        return json.loads(body), hashlib.sha256(body).hexdigest()

    def _send(self, method: str, path: str, body: bytes | None) -> bytes:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        request = Request(f"{self.url}/api/v1/{path}", body, headers, method=method)
        try:
            with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                reply: bytes = response.read()
                return reply
        except HTTPError as error:
            text = Message("The wizard refused: {reason}", reason=error.read().decode())
            raise ServerError(text, error.code) from None
        except OSError:
            raise ServerError(Message("The wizard did not answer.")) from None


def server_from_environment() -> WizardServer:
    url = os.environ.get("WIZARD_URL", "").strip()
    token = os.environ.get("WIZARD_TOKEN", "").strip()
    if not url or not token:
        raise UsageError(Message("Set WIZARD_URL and WIZARD_TOKEN."))
    return WizardServer(url, token)
