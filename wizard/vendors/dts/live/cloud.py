"""Makes one call to DTS: in its turn, and again if that is safe. The SDK is loaded on first use."""

import re
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from wizard.core.catalog.model import Json
from wizard.core.drift_reports import Cause
from wizard.core.messages import Text
from wizard.vendors.dts.exports.connection import READ_SECONDS
from wizard.vendors.dts.live import failures, pacing, refusals
from wizard.vendors.dts.live.endpoints import endpoint_of_region, parse_endpoint
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.hiding import Secrets

if TYPE_CHECKING:
    from wizard.vendors.dts.live.credentials import Credentials
    from wizard.vendors.dts.live.sdk import RegionClient

READS = ("DescribeDtsJobs", "DescribeDtsJobDetail", "DescribeDtsJobConfig")
CHANGES = ("ModifyDtsJob", "ModifyDtsJobConfig", "ModifyDynamicConfig", "ModifySubscription")
# How long a reply may take. A read can be repeated, so it is given up on sooner than a change.
SECONDS_FOR_A_READ = 30
SECONDS_FOR_A_CHANGE = READ_SECONDS
# A region becomes a part of a host's name, and a job ID that of a file.
REGION = re.compile(r"[a-z][a-z0-9]{1,19}(-[a-z0-9]{1,20}){1,4}")
JOB_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")

Reply = dict[str, Json]


class Cloud:
    """DTS in every region. Threads may share one."""

    def __init__(
        self,
        endpoint: str = "",
        *,
        timeout: float | None = None,
        on_note: Callable[[Text], None] | None = None,
    ) -> None:
        """`timeout` is the seconds for any reply. `on_note` gets what the user should know."""
        self.endpoint = endpoint
        self._given_endpoint = parse_endpoint(endpoint) if endpoint else None
        self._timeout = timeout
        self._on_note = on_note
        self._secrets = Secrets()
        self._lock = threading.Lock()
        self._found: Credentials | CloudError | None = None
        self._clients: dict[str, RegionClient] = {}
        self._pacers: dict[tuple[str, str], pacing.Pacer] = {}

    def connect(self) -> None:
        """Find the credentials now, or raise CloudError. Otherwise the first call does it."""
        self._credentials()

    @property
    def identity(self) -> Text:
        """Where the credentials came from, such as "the key in the environment"."""
        return self._credentials().identity

    def hide(self, secret_values: Iterable[str]) -> None:
        """Keep these out of the text of every failure from now on."""
        self._secrets.add(secret_values)

    def call(self, region: str, action: str, fields: Mapping[str, str]) -> Reply:
        """Return the whole body of the reply, or raise CloudError. RegionId is added."""
        if action not in (*READS, *CHANGES) or not REGION.fullmatch(region):
            raise ValueError(f"{action!r} in {region!r} is no call that the wizard makes.")
        if not all(isinstance(value, str) for value in fields.values()):
            raise TypeError("Each field must be a text. The SDK would quietly mangle any other.")
        failed_tries = 0
        while True:
            try:
                return self._try_once(region, action, {**fields, "RegionId": region})
            except CloudError as error:
                failed_tries += 1
                if failed_tries >= _tries_allowed(action, error):
                    raise
            pacing.back_off(failed_tries)

    def _try_once(self, region: str, action: str, fields: Mapping[str, str]) -> Reply:
        client = self._client(region)
        usual_seconds = SECONDS_FOR_A_READ if action in READS else SECONDS_FOR_A_CHANGE
        with self._pacer(region, action).turn():
            status, body = client.send(action, fields, self._timeout or usual_seconds)
        if isinstance(body, dict) and refusals.is_refusal(status, body):
            raise refusals.refusal(action, status, body, self._secrets, self.identity)
        if not isinstance(body, dict) or not body.get("RequestId"):
            raise failures.not_from_dts(action, client.host)
        # It is printed and recorded, and so is held to the form of an ID.
        return body | {"RequestId": self._secrets.safe_identifier(body["RequestId"])}

    def _credentials(self) -> "Credentials":
        with self._lock:
            if self._found is None:
                self._found = self._find_credentials()
        if isinstance(self._found, CloudError):
            raise self._found
        return self._found

    def _find_credentials(self) -> "Credentials | CloudError":
        from wizard.vendors.dts.live import credentials, sdk  # noqa: PLC0415

        sdk.silence_logs()
        try:
            found = credentials.Credentials(self._secrets)
        except CloudError as error:
            return error
        if found.note and self._on_note:
            self._on_note(found.note)
        return found

    def _client(self, region: str) -> "RegionClient":
        credentials = self._credentials()
        with self._lock:
            if region not in self._clients:
                from wizard.vendors.dts.live.sdk import RegionClient  # noqa: PLC0415

                endpoint = self._given_endpoint or endpoint_of_region(region)
                self._clients[region] = RegionClient(region, endpoint, credentials)
            return self._clients[region]

    def _pacer(self, region: str, action: str) -> pacing.Pacer:
        with self._lock:
            if (region, action) not in self._pacers:
                self._pacers[region, action] = pacing.Pacer(pacing.CALLS_A_SECOND[action])
            return self._pacers[region, action]


def _tries_allowed(action: str, error: CloudError) -> int:
    """A change is only repeated after throttling, which drops a call before it does anything."""
    if error.cause is Cause.THROTTLED:
        return pacing.TRIES_WHEN_THROTTLED
    if error.cause is Cause.NO_REPLY and action in READS:
        return pacing.TRIES_OF_A_READ
    return 1
