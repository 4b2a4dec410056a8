"""What a command that creates a task does about buying it, starting it and its bill."""

from typing import NamedTuple

from wizard.core.findings import Fix
from wizard.core.messages import Text


class Hold(NamedTuple):
    """The edit that holds the task's start or, if it is held, lets it start again."""

    format: str
    fix: Fix


class Launch(NamedTuple):
    summary: Text  # whether the command starts the task and the bill
    purchase: Text  # what must be bought, and when
    start: Text
    bill: Text
    costs_money: bool  # running the command is enough for that
    hold: Hold | None = None

    @property
    def notes(self) -> tuple[Text, ...]:
        return (self.summary, self.purchase, self.start, self.bill)
