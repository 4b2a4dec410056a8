"""Finds a name, in Ref or Fn::Sub, that a whole template declares nowhere."""

from itertools import islice

from wizard.core.findings import Finding
from wizard.core.messages import Message, Sentences, Text
from wizard.core.near_miss import nearest
from wizard.core.quoting import shown
from wizard.core.secrets.held_values import safe_key
from wizard.core.stand_ins import START
from wizard.sources.ros.limits import Budget
from wizard.sources.ros.parsed import value_in
from wizard.sources.values import Map, Spot, Value

SECTIONS = ("Parameters", "Locals", "Resources")
MAX_COMPARED = 200  # names of each section
STEPS_FOR_A_GUESS = 100


def undeclared_warning(template: Value, name: str, spot: Spot, budget: Budget) -> Finding | None:
    is_whole = value_in(template, "ROSTemplateFormatVersion") is not None
    is_pseudo_parameter = "::" in name
    if not is_whole or is_pseudo_parameter:
        return None
    owner = name.partition(".")[0].partition("[")[0]  # of `Server.Id` or `Servers[0]`
    declared: list[str] = []
    for section in SECTIONS:
        entries = value_in(template, section) or Map({}, spot)
        if value_in(entries, owner) or value_in(entries, name):
            return None
        if isinstance(entries, Map):
            declared += [each[:100] for each in islice(entries.members, MAX_COMPARED)]
    budget.spend(spot, steps=STEPS_FOR_A_GUESS + len(declared))
    if any(START in each for each in declared):
        return None  # another tool adds names
    text: Text = Message(
        "The template declares no parameter, local or resource {name}.", name=shown(safe_key(name))
    )
    if meant := nearest(name[:100], tuple(declared)):
        text = Sentences([text, Message("Did you mean {name}?", name=meant)])
    return Finding("warning", "undeclared", "", text)
