"""Sends what `drift` found of a configuration to the wizard's server."""

import json
import time
from enum import StrEnum
from typing import NamedTuple

from wizard.cli.wizard_server import ServerError, WizardServer
from wizard.core.catalog.model import Json
from wizard.core.compare.difference import Difference
from wizard.core.drift_reports import (
    MAX_IN_A_REPORT,
    MAX_REPORTED_CHARACTERS,
    MAX_REPORTED_DIFFERENCES,
    Cause,
    Unread,
)
from wizard.core.jsontext import as_text
from wizard.core.messages import Message, Text
from wizard.core.paths import ABSENT, MAX_PATH_LENGTH
from wizard.vendors.dts.commands.drift.checks import Check
from wizard.vendors.dts.commands.drift.configurations import Fetched

MAX_CODE_LENGTH = 100
# The tasks of one report share this, so that it stays well within what the server takes.
MAX_REPORT_BYTES = 1_000_000


class Delivery(StrEnum):
    SENT = "sent"
    NOT_ALLOWED = "not-allowed"
    HELD_BACK = "held-back"
    FAILED = "failed"


class Report(NamedTuple):
    configuration: int
    delivery: Delivery
    reason: Text | None = None  # why it failed


def send_report(server: WizardServer, fetched: Fetched, read_from: float) -> Report | None:
    """Return None for a configuration that has no running task to report on.

    `read_from` is the monotonic time before the first call to DTS.
    """
    approved = fetched.approved
    if approved is None:
        return None
    if not approved.configuration["may_edit"]:
        return Report(fetched.id, Delivery.NOT_ALLOWED)
    # Its credentials or network say nothing about the task, and must wipe no result.
    if all(check.failure and check.failure.is_about_this_machine for check in fetched.checks):
        return Report(fetched.id, Delivery.HELD_BACK)
    room = MAX_REPORT_BYTES // len(fetched.checks)
    limit = min(MAX_REPORTED_DIFFERENCES, MAX_IN_A_REPORT // len(fetched.checks))
    body = {
        "revision": approved.revision,
        "sha256": approved.sha256,
        # By this the server sees whether an `apply` came between the reading and the report.
        "read_seconds_ago": time.monotonic() - read_from,
        "tasks": [_task_as_json(check, room, limit) for check in fetched.checks],
    }
    try:
        server.post(f"configurations/{fetched.id}/drift", body)
    except ServerError as error:
        text = Message(
            "The result for configuration {id} did not reach the server. {reason}",
            id=fetched.id,
            reason=error.text,
        )
        return Report(fetched.id, Delivery.FAILED, text)
    return Report(fetched.id, Delivery.SENT)


def _task_as_json(check: Check, room: int, limit: int) -> dict[str, Json]:
    """`room` is the task's share of the bytes, and `limit` its share of each list."""
    drift = check.outcome.as_drift(check.address.region, check.address.job_id)
    # An ID that DTS cannot be asked for names no task there.
    unread = (Unread("", Cause.GONE),) if check.problem else drift.unread
    short_differences = map(_short_difference, drift.differences[:limit])
    short_unread = map(_short_unread, unread[:limit])
    return {
        "region": drift.region,
        "job_id": drift.job_id,
        "covered": check.covered,
        "differences": _as_many_as_fit(list(short_differences), room // 2),
        "total": len(drift.differences),
        "unread": _as_many_as_fit(list(short_unread), room // 2),
    }


def _as_many_as_fit(items: list[Json], room: int) -> list[Json]:
    """The first is always sent, since the server tells the state by what is there."""
    for count, item in enumerate(items):
        room -= len(json.dumps(item))
        if room < 0:
            return items[: max(count, 1)]
    return items


def _short_difference(difference: Difference) -> dict[str, Json]:
    short = difference._replace(
        key=difference.key[:MAX_PATH_LENGTH],
        before=_short_value(difference.before),
        after=_short_value(difference.after),
    )
    return short.as_json()


def _short_value(value: Json) -> Json:
    if value is ABSENT or len(as_text(value)) <= MAX_REPORTED_CHARACTERS:
        return value
    return as_text(value)[: MAX_REPORTED_CHARACTERS - 1] + "…"


def _short_unread(unread: Unread) -> dict[str, Json]:
    short = unread._replace(key=unread.key[:MAX_PATH_LENGTH], code=unread.code[:MAX_CODE_LENGTH])
    return short.as_json()
