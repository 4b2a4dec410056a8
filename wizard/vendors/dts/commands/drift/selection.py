"""Which configurations `drift --all` takes, and which changes it leaves out."""

from collections import Counter
from dataclasses import dataclass, field

from wizard.cli.wizard_server import WizardServer
from wizard.core.drift_reports import Cause, Unread
from wizard.core.messages import Message
from wizard.vendors.dts.commands.drift.checks import LeftOut
from wizard.vendors.dts.commands.drift.configurations import Fetched
from wizard.vendors.dts.live.drift.outcome import Outcome

WAITING = Message("The change waits to be applied.")


@dataclass
class Selection:
    """What `--all` adds to the configurations that are named, and how many it leaves out."""

    ids: list[int] = field(default_factory=list)
    left_out: Counter[LeftOut] = field(default_factory=Counter)

    def worth_reading(self, fetched: list[Fetched]) -> list[Fetched]:
        """Leave out and count each change that was undone, or only sets rate limits."""
        kept = []
        for each in fetched:
            expected = each.checks[0].expected
            if each.id not in self.ids or expected is None:
                kept.append(each)
            elif each.progress == "undone":
                self.left_out[LeftOut.UNDONE] += 1
            elif expected.sets_only_rate_limits:
                self.left_out[LeftOut.NOT_READABLE] += 1
            else:
                kept.append(each)
                for check in each.checks:
                    check.is_only_from_all = True
        return kept

    def set_aside_waiting(self, compared: list[Fetched]) -> None:
        """Count each change that waits. Its report says so, and ends any earlier "Drifted"."""
        for each in compared:
            if each.id in self.ids and _is_waiting(each):
                self.left_out[LeftOut.NOT_APPLIED] += 1
                for check in each.checks:
                    check.outcome = Outcome(is_waiting=True)
                    check.outcome.add_gap(Unread("", Cause.NOT_APPLIED), WAITING)


def _is_waiting(change: Fetched) -> bool:
    if change.progress != "not-applied" or not all(check.is_complete for check in change.checks):
        return False
    return change.checks[0].outcome.has_baseline  # a baseline describes only the first task


def every_configuration(server: WizardServer, named: tuple[int, ...]) -> Selection:
    """Go through all that the token can see, but for the `named` ones. It raises ServerError."""
    selection = Selection()
    for item in server.configurations():
        if item["approved_revision"] is None:
            selection.left_out[LeftOut.NOT_APPROVED] += 1
        elif not item["running_tasks"]:
            selection.left_out[LeftOut.NOT_LINKED] += 1
        elif item["id"] not in named:
            selection.ids.append(item["id"])
    selection.ids.sort()
    return selection
