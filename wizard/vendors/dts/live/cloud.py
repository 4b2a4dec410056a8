"""Makes one call to DTS, through the vendor's SDK."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from wizard.core.catalog.model import Json
from wizard.vendors.dts.exports.connection import CONNECT_SECONDS, READ_SECONDS
from wizard.vendors.dts.live import failures

READS = ("DescribeDtsJobs", "DescribeDtsJobDetail", "DescribeDtsJobConfig")
CHANGES = ("ModifyDtsJob", "ModifyDtsJobConfig", "ModifyDynamicConfig", "ModifySubscription")
# The SDK sends these in the request's body, and all other fields in its URL.
IN_BODY = {"ModifyDtsJob": ("DbList", "ModifyTypeEnum", "Reserved")}
# A region becomes a part of a host's name, and a job ID that of a file.
REGION = re.compile(r"[a-z][a-z0-9]{1,19}(-[a-z0-9]{1,20}){1,4}")
JOB_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")

Reply = dict[str, Json]


class Cloud:
    """DTS in every region. Threads may share one."""

    def __init__(self, endpoint: str = "") -> None:
        self.endpoint = endpoint

    def call(self, region: str, action: str, fields: Mapping[str, str]) -> Reply:
        """Return the whole body of the reply, or raise CloudError. RegionId is added."""
        if action not in (*READS, *CHANGES) or not REGION.fullmatch(region):
            raise ValueError(f"{action!r} in {region!r} is no call that the wizard makes.")
        try:
            body = self._send(region, action, {"RegionId": region, **fields})
        except Exception as error:
            data = getattr(error, "data", None)
            if not isinstance(data, dict):
                raise failures.no_reply(action) from None
            body = data | {"Success": False}
        if str(body.get("Success")).lower() == "false":
            code = body.get("ErrCode") or body.get("Code") or ""
            raise failures.refusal(action, code, body.get("RequestId", ""))
        return body

    def _send(self, region: str, action: str, fields: dict[str, str]) -> Reply:
        from alibabacloud_credentials.client import Client as Credentials  # noqa: PLC0415
        from alibabacloud_dts20200101.client import Client  # noqa: PLC0415
        from alibabacloud_tea_openapi import utils_models as models  # noqa: PLC0415
        from darabonba.runtime import RuntimeOptions  # noqa: PLC0415

        url = urlsplit(self.endpoint or f"https://dts.{region}.aliyuncs.com")
        config = models.Config(
            credential=Credentials(),
            region_id=region,
            endpoint=url.netloc,
            protocol=url.scheme,
            connect_timeout=CONNECT_SECONDS * 1000,
            read_timeout=READ_SECONDS * 1000,
        )
        params = models.Params(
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
        in_body = IN_BODY.get(action, ())
        body = {name: value for name, value in fields.items() if name in in_body}
        query = {name: value for name, value in fields.items() if name not in in_body}
        request = models.OpenApiRequest(query=query, body=body or None)
        response: dict[str, Any] = Client(config).call_api(params, request, RuntimeOptions())
        reply: Reply = response["body"]
        return reply
