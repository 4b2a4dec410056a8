"""All that one run of `drift` has found, and the same as JSON."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from wizard.core.catalog.model import Json
from wizard.core.drift_reports import DriftState
from wizard.vendors.dts.commands.drift.checks import Check, LeftOut
from wizard.vendors.dts.commands.drift.reporting import Delivery, Report

MATCHES = 0
DIFFERS = 1
COULD_NOT_LOOK = 2
WORST_FIRST = (DriftState.DRIFTED, DriftState.NOT_CHECKED, DriftState.MATCHES)


@dataclass(frozen=True, kw_only=True)
class DriftRun:
    checks: list[Check]
    reports: list[Report]
    left_out: Counter[LeftOut]

    def tasks_in(self, state: DriftState) -> list[list[Check]]:
        """Return the checks of each task in this state. A task has the worst state of them."""
        by_task: dict[object, list[Check]] = defaultdict(list)
        for check in self.checks:
            by_task[id(check) if check.problem else _task_of(check)].append(check)
        return [checks for checks in by_task.values() if _worst_state(checks) is state]

    @property
    def counts(self) -> dict[DriftState, int]:
        return {state: len(self.tasks_in(state)) for state in DriftState}

    @property
    def exit_status(self) -> int:
        """2 wins over 1, so that 1 means that the differences which are listed are all there is."""
        is_complete = bool(self.checks) and all(check.is_complete for check in self.checks)
        if not is_complete or any(each.delivery is Delivery.FAILED for each in self.reports):
            return COULD_NOT_LOOK
        return DIFFERS if self.counts[DriftState.DRIFTED] else MATCHES

    def as_json(self) -> dict[str, Json]:
        return {
            "tasks": [_check_as_json(check) for check in self.checks],
            "counts": {state.value: count for state, count in self.counts.items()},
            "reports": [_report_as_json(report) for report in self.reports],
            "left_out": {reason.value: self.left_out[reason] for reason in LeftOut},
        }


def _task_of(check: Check) -> object:
    address = check.address
    return (address.region, address.job_id) if address.job_id else address


def _worst_state(checks: list[Check]) -> DriftState:
    return min((check.state for check in checks), key=WORST_FIRST.index)


def finished_run(
    checks: list[Check], reports: list[Report], left_out: Counter[LeftOut]
) -> DriftRun:
    """An instance that was and still is unconfigured is only counted, like a change that waits."""
    checks = [check for check in checks if not check.outcome.is_waiting]
    kept = [check for check in checks if not check.outcome.is_still_unconfigured]
    unconfigured = Counter({LeftOut.NOT_CONFIGURED: len(checks) - len(kept)})
    return DriftRun(checks=kept, reports=reports, left_out=left_out + unconfigured)


def _check_as_json(check: Check) -> dict[str, Json]:
    outcome = check.outcome
    differences = []
    for difference in outcome.differences:
        is_not_applied = (difference.document, difference.key) in outcome.not_applied
        differences.append(difference.as_json() | {"not_applied": is_not_applied})
    problem = None
    if check.problem:
        problem = {"code": check.problem.fault.value, "message": str(check.problem.text)}
    return {
        **check.origin._asdict(),
        "region": check.address.region or None,
        "job_id": check.address.job_id or None,
        "state": check.state.value,
        "covered": check.covered,
        "differences": differences,
        "unread": [gap.unread.as_json() | {"message": str(gap.text)} for gap in outcome.gaps],
        "problem": problem,
        "notes": [str(note) for note in outcome.notes],
    }


def _report_as_json(report: Report) -> dict[str, Json]:
    return {
        "configuration": report.configuration,
        "delivery": report.delivery.value,
        "message": str(report.reason) if report.reason else None,
    }
