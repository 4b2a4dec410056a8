"""Cuts an expanded word into arguments, at the spaces that no quotes protect."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from wizard.sources.files import SourceFile
from wizard.sources.shell import slips
from wizard.sources.shell.expanded import Expanded, concatenated, unknown
from wizard.sources.shell.limits import ITEMS_IN_STEP
from wizard.sources.shell.variables import Items
from wizard.sources.strings import sliced
from wizard.sources.values import Spot, String

if TYPE_CHECKING:
    from wizard.sources.shell.expansion import Expander

WHITESPACE = " \t\n"
# The space in a stand-in is none of the text's.
SPACE = re.compile(r"(?<!<unresolved)[ \t\n]")


class Segment(NamedTuple):
    expanded: Expanded
    spot: Spot  # of its part of the word; its text may be written elsewhere
    is_split: bool


_NOWHERE = Spot(SourceFile(""), 0)
# It stands between the items of "${NAME[@]}".
BETWEEN_ITEMS = Segment(Expanded(String((), _NOWHERE)), _NOWHERE, is_split=False)


def arguments_from(expander: "Expander", segments: list[Segment], moment: int) -> Items:
    groups: list[Items] = [[]]
    for segment in segments:
        if segment is BETWEEN_ITEMS:
            groups.append([])
        elif not segment.is_split:
            groups[-1].append(segment.expanded)
        else:
            for index, stretch in enumerate(_split(expander, segment, moment)):
                if index > 0:
                    groups.append([])
                if stretch.text:
                    groups[-1].append(stretch)
    return [_joined(expander, group) for group in groups if group]


def _joined(expander: "Expander", group: Items) -> Expanded:
    argument = concatenated(expander.script, group, group[0].string.spot)
    return replace(argument, only_if=group[0].only_if) if group[0].only_if else argument


def _split(expander: "Expander", segment: Segment, moment: int) -> Items:
    """Return the stretches between the separators, the empty ones too."""
    whole = segment.expanded
    script = expander.script
    script.spend_on_text(len(whole.text))
    separators = _separators(expander, moment)
    if whole.unresolved:
        return [replace(whole, is_many=True)]
    if separators is None:
        return [unknown("$IFS", segment.spot, is_many=True)]
    stretches = []
    start = 0
    for space in SPACE.finditer(whole.text):
        script.spend(1 + len(whole.string.pieces) // ITEMS_IN_STEP)
        if space.group() not in separators:
            continue
        if whole.looks_like_json:
            # The rest is checked as it was meant.
            return [whole.with_findings([slips.split_json(segment.spot)])]
        stretches.append(sliced(whole.string, start, space.start()))
        start = space.end()
    stretches.append(sliced(whole.string, start, len(whole.text)) if start else whole.string)
    return [replace(whole, string=each, is_many=not each.is_known) for each in stretches]


def _separators(expander: "Expander", moment: int) -> str | None:
    """Return the characters at which the shell splits, if they are known and all whitespace."""
    binding = expander.variables.binding("IFS", moment)
    if binding is None:
        return WHITESPACE
    items = expander.items_of(binding)
    if items == []:
        return WHITESPACE
    separators = items[0].known_text if items else None
    if separators is None or len(separators) > len(WHITESPACE) or separators.strip(WHITESPACE):
        return None
    return separators
