"""What stands before the service: it checks the key and the permission, throttles, and fails."""

import json
import math
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote, urlencode

from tests.vendors.dts.stand_in.service import RefusedError, Service
from wizard.vendors.dts.api_names import snake_case

KEY_ID = "made-up-key-id"
# The ways in which a call can fail. Those with a text quote the request, as real errors can.
FAILURES = ("text-false", "false", "http-400", "not-json", "hang", "drop")
# The call takes effect, and its reply never arrives.
LOST_REPLY = "lost-reply"
# "throttled" and "http-500" are failures too, and so is any Reply.


class Received(NamedTuple):
    action: str
    fields: dict[str, str]
    headers: dict[str, str]  # with names in lower case
    query: str = ""  # the fields of the URL, as they were sent
    body: str = ""


class Reply(NamedTuple):
    status: int
    body: dict | list | str  # a text is sent as it is


def error_reply(status, code, message=""):
    if status == 200:
        return Reply(200, {"Success": False, "ErrCode": code, "ErrMessage": message})
    return Reply(status, {"Code": code, "Message": message})


THROTTLED = error_reply(400, "Throttling.User", "Too many calls.")


@dataclass(kw_only=True)
class Rule:
    """Picks calls by their action and task."""

    action: str  # the whole name, or "Modify", "Describe" or "" for several
    job_id: str
    skip: int
    times: float
    effect: object

    def takes(self, call):
        actions = (call.action, "", "Modify" if call.action.startswith("Modify") else "Describe")
        if self.action not in actions or self.job_id not in ("", call.fields.get("DtsJobId")):
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.times -= 1
        return self.times >= 0


class StandIn(Service):
    def __init__(self, *jobs):
        super().__init__(*jobs)
        self.received = []
        self.failures = {}  # a failure, by the number of the call, which starts at 1
        self.latency = 0  # seconds that each reply takes
        self.details_a_second = None  # DTS allows 40 in a region; with None there is no limit
        self.throttled = 0  # how many calls were past that limit
        self.denied = set()  # the actions that the key's RAM policy lacks
        self.key_id = None  # if it is set, every other key is refused
        self.connections = 0  # how many were opened
        self.host = ""  # with its port, once it serves
        self.closing = threading.Event()
        self._lock = threading.RLock()
        self._failing_rules = []
        self._hooks = []
        self._detail_times = defaultdict(list)  # by region

    @property
    def url(self):
        return f"http://{self.host}"

    def calls_of(self, prefix):
        return [call for call in self.received if call.action.startswith(prefix)]

    def fail(self, action, failure, *, job_id="", times=math.inf, skip=0):
        """Fail these calls from now on, after the first `skip` of them."""
        rule = Rule(action=action, job_id=job_id, skip=skip, times=times, effect=failure)
        self._failing_rules.append(rule)

    def refuse(self, action, code, *, message="", status=200, **which):
        """Answer these calls with a code of the vendor's. `which` is as for `fail`."""
        self.fail(action, error_reply(status, code, message), **which)

    def throttle_next(self, count, action=""):
        self.fail(action, THROTTLED, times=count)

    def stop_failing(self):
        self._failing_rules.clear()
        self.failures.clear()
        self.denied.clear()

    def before(self, action, function, *, job_id="", times=1, skip=0):
        """Call `function()` just before such a call is answered, to change a task meanwhile."""
        rule = Rule(action=action, job_id=job_id, skip=skip, times=times, effect=function)
        self._hooks.append(rule)

    def receive(self, call):
        """Return a Reply, "hang" or "drop"."""
        with self._lock:
            self.received.append(call)
            for hook in self._hooks:
                if hook.takes(call):
                    hook.effect()
            failure = self._planned_failure(call) or self._refusal(call)
            reply = self._failed(call, failure) if failure else Reply(200, self.answer(call))
            if isinstance(reply, str) or isinstance(reply.body, str):
                return reply
            body = reply.body
            if isinstance(body, dict):
                body = {"RequestId": f"request-{len(self.received)}", **body}
            return Reply(reply.status, json.dumps(body))

    def answer(self, call):
        try:
            return getattr(self, snake_case(call.action))(call.fields)
        except RefusedError as error:
            return {"Success": False, "ErrCode": str(error)}

    def _planned_failure(self, call):
        for rule in self._failing_rules:
            if rule.takes(call):
                return rule.effect
        return self.failures.get(len(self.received))

    def _refusal(self, call):
        authorization = call.headers.get("authorization", "")
        if self.key_id and f"Credential={self.key_id}," not in authorization:
            return error_reply(404, "InvalidAccessKeyId.NotFound", "There is no such key.")
        if call.action in self.denied:
            return error_reply(403, "DTS.Msg.RamPermissionDenied", "The policy lacks this action.")
        if call.action == "DescribeDtsJobDetail" and self._is_past_limit(call):
            self.throttled += 1
            return THROTTLED
        return None

    def _is_past_limit(self, call):
        if self.details_a_second is None:
            return False
        now = time.monotonic()
        times = self._detail_times[call.fields.get("RegionId")]
        times[:] = [moment for moment in times if moment > now - 1]
        if len(times) >= self.details_a_second:
            return True
        times.append(now)
        return False

    def _failed(self, call, failure):
        if isinstance(failure, Reply) or failure in ("hang", "drop"):
            return failure
        if failure == LOST_REPLY:
            self.answer(call)
            return "drop"
        signed = f"The string to sign is: POST&%2F&{quote(urlencode(call.fields), safe='')}"
        refused = {
            "ErrCode": "InvalidParameter",
            "DynamicMessage": call.fields.get("SourceEndpointPassword", ""),
        }
        replies = {
            "throttled": THROTTLED,
            "http-500": error_reply(500, "InternalError", "Something broke."),
            "not-json": Reply(200, "<html>Sign in to use this network.</html>"),
            "http-400": error_reply(400, "SignatureDoesNotMatch", signed),
            "false": Reply(200, refused | {"Success": False}),
            "text-false": Reply(200, refused | {"Success": "false"}),
        }
        return replies[failure]
