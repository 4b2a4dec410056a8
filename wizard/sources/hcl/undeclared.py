"""The warnings for a name that nothing declares, which Terraform would refuse."""

from collections.abc import Collection
from contextlib import suppress

from wizard.core.findings import Finding
from wizard.core.messages import Message, Sentences, Text
from wizard.core.near_miss import nearest
from wizard.core.quoting import shortened
from wizard.core.readers.opened import OpenError
from wizard.sources.hcl.limits import Budget
from wizard.sources.values import Spot

STEPS_TO_WARN = 20
STEPS_TO_COMPARE = 300
STEPS_FOR_NAME = 3
MAX_COMPARED = 500
MAX_NAME_LENGTH = 100


def not_in_module(address: str, declared: Collection[str], spot: Spot, budget: Budget) -> Finding:
    """`declared` are the addresses of the module's locals and variables."""
    text = Message("The module does not declare this name.")
    # Names are compared without their roots, since `var.db` is a common slip for `local.db`.
    by_name = {each.partition(".")[2]: each for each in declared}
    meant = _nearest(address.partition(".")[2], by_name, spot, budget)
    return _warning(address, text, by_name.get(meant, ""), spot)


def not_given(name: str, given: Collection[str], spot: Spot, budget: Budget) -> Finding:
    text = Message("The template is given no variable of this name.")
    return _warning(name, text, _nearest(name, given, spot, budget), spot)


def _nearest(name: str, known: Collection[str], spot: Spot, budget: Budget) -> str:
    budget.spend(STEPS_TO_WARN, spot)
    budget.spend_on_copies(len(known), spot)
    candidates = tuple(each for each in known if len(each) <= MAX_NAME_LENGTH)[:MAX_COMPARED]
    with suppress(OpenError), budget.spare():  # past the spare steps, there is no suggestion
        budget.spend(STEPS_TO_COMPARE + STEPS_FOR_NAME * len(candidates), spot)
        return nearest(name[:MAX_NAME_LENGTH], candidates) or ""
    return ""


def _warning(name: str, text: Text, meant: str, spot: Spot) -> Finding:
    if meant:
        text = Sentences([text, Message("Did you mean {name}?", name=meant)])
    return spot.finding(Finding("warning", "undeclared", shortened(name), text))
