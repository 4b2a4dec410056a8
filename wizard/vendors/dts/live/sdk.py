"""Sends one request with the vendor's SDK. Importing this imports the SDK.

It uses `call_api`, because the SDK's typed replies drop the fields that tell of a failure.
"""

import logging
import os
import ssl
from collections.abc import Mapping
from pathlib import Path

from alibabacloud_dts20200101.client import Client
from alibabacloud_tea_openapi import utils_models as models
from alibabacloud_tea_openapi.exceptions import AlibabaCloudException
from darabonba.exceptions import RetryError
from darabonba.runtime import RuntimeOptions
from urllib3 import exceptions as network

from wizard.core.catalog.model import Json
from wizard.core.origins import Origin
from wizard.vendors.dts.exports.connection import CONNECT_SECONDS
from wizard.vendors.dts.live import failures
from wizard.vendors.dts.live.credentials import Credentials
from wizard.vendors.dts.live.failures import CloudError

# The SDK sends these in the request's body, and all other fields in its URL.
IN_BODY = {
    "ModifyDtsJob": (
        "DbList",
        "EtlOperatorColumnReference",
        "FilterTableName",
        "ModifyTypeEnum",
        "Reserved",
    )
}
# These write URLs, signed headers and tracebacks to the terminal.
LOGGERS = ("alibabacloud-tea", "apscheduler", "credentials", "darabonba-core", "urllib3")
OPEN_CONNECTIONS = 40  # kept for each endpoint; with fewer than threads, some connect for each call


def silence_logs() -> None:
    for name in LOGGERS:
        logger = logging.getLogger(name)
        logger.handlers = [logging.NullHandler()]
        logger.propagate = False


class RegionClient:
    """Threads may share one: the SDK keeps nothing of a call in its client."""

    def __init__(self, region: str, endpoint: Origin, credentials: Credentials) -> None:
        self.host = endpoint.host
        config = models.Config(
            credential=credentials,
            region_id=region,
            endpoint=endpoint.host,
            protocol=endpoint.scheme,
            connect_timeout=CONNECT_SECONDS * 1000,
            max_idle_conns=OPEN_CONNECTIONS,
        )
        # Plain HTTP must stay on this machine. The SDK cannot be told to use no proxy, and it
        # ignores NO_PROXY, so the endpoint is named as its own proxy.
        if endpoint.scheme == "http" and (os.getenv("HTTP_PROXY") or os.getenv("http_proxy")):
            config.http_proxy = endpoint.url
        # Through a proxy, the SDK would trust only the certificates that come with it.
        if Path(certificates := os.getenv("SSL_CERT_FILE", "")).is_file():
            config.ca = certificates
        self._client = Client(config)

    def send(self, action: str, fields: Mapping[str, str], seconds: float) -> tuple[int, Json]:
        """Return the reply's HTTP status and its body. Without a reply, raise CloudError."""
        runtime = RuntimeOptions(read_timeout=round(seconds * 1000))
        try:
            reply = self._client.call_api(_params(action), _request(action, fields), runtime)
        except AlibabaCloudException as error:
            return error.status_code, error.data
        except Exception as error:
            failure = self._failure(action, seconds, getattr(error, "inner_exception", error))
        else:
            return reply["statusCode"], reply["body"]
        # Raised out here, it has no link to the SDK's error, whose text holds the whole URL.
        raise failure

    def _failure(self, action: str, seconds: float, error: BaseException) -> CloudError:
        if isinstance(error, CloudError):  # from renewing the credentials
            return error
        if not isinstance(error, RetryError):  # the SDK could not read the body
            return failures.not_from_dts(action, self.host)
        reason = _network_reason(error)
        if isinstance(reason, network.ReadTimeoutError):
            return failures.timed_out(action, seconds)
        # A refused connection and an unknown name are of this class too.
        if isinstance(reason, network.ConnectTimeoutError):
            return failures.unreachable(action, self.host)
        if str(reason).startswith("Tunnel connection failed"):  # a proxy said no
            return failures.unreachable(action, self.host)
        if isinstance(reason, ssl.SSLCertVerificationError):
            return failures.not_trusted(action, self.host)
        return failures.connection_lost(action, self.host)


def _network_reason(error: BaseException) -> object:
    """Unwrap what the SDK, requests and urllib3 have each put around the cause."""
    of_requests = error.__context__
    reason = of_requests.args[0] if of_requests and of_requests.args else None
    if isinstance(reason, network.MaxRetryError):
        reason = reason.reason
    if isinstance(reason, network.ProxyError):
        reason = reason.original_error
    if isinstance(reason, network.SSLError):
        reason = reason.args[0]
    return reason


def _params(action: str) -> models.Params:
    return models.Params(
        action=action,
        version="2020-01-01",
        protocol="HTTPS",
        pathname="/",
        method="POST",
        auth_type="AK",
        style="RPC",
        req_body_type="formData",
        body_type="json",
    )


def _request(action: str, fields: Mapping[str, str]) -> models.OpenApiRequest:
    in_body = IN_BODY.get(action, ())
    body = {name: value for name, value in fields.items() if name in in_body}
    query = {name: value for name, value in fields.items() if name not in in_body}
    return models.OpenApiRequest(query=query, body=body or None)
