"""The ways in which a call to DTS fails."""

from wizard.core.drift_reports import Cause
from wizard.core.messages import Message, Text


class CloudError(Exception):
    """A call failed. The text is safe to print: it quotes no request and no key."""

    def __init__(self, cause: Cause, text: Text, *, code: str = "", request_id: str = "") -> None:
        super().__init__(text)
        self.cause = cause
        self.text = text
        self.code = code
        self.request_id = request_id

    @property
    def may_have_taken_effect(self) -> bool:
        return self.cause is Cause.NO_REPLY

    @property
    def is_task_busy(self) -> bool:
        """Whether DTS refused a change because of the task's state, which may pass."""
        return "JobStatus" in self.code or "TaskStatus" in self.code


def refusal(action: str, code: str, request_id: str) -> CloudError:
    cause = Cause.REFUSED
    if "Throttling" in code:
        cause = Cause.THROTTLED
    elif "RamPermissionDenied" in code:
        cause = Cause.NO_PERMISSION
    elif code in ("Forbidden.InstanceNotFound", "InvalidJobId"):
        cause = Cause.GONE
    text = Message("DTS refused {action} with the code {code}.", action=action, code=code)
    return CloudError(cause, text, code=code, request_id=request_id)


def no_reply(action: str) -> CloudError:
    return CloudError(Cause.NO_REPLY, Message("DTS did not answer {action}.", action=action))


def task_not_found(region: str, job_id: str) -> CloudError:
    text = Message("DTS lists no task {job_id} in {region}.", job_id=job_id, region=region)
    return CloudError(Cause.GONE, text)
