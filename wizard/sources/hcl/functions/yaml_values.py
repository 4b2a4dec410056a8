"""Reads YAML as `yamldecode` does, which differs from YAML 1.1 in its numbers and keys."""

import re
from typing import Any

import yaml

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.files import SourceFile
from wizard.sources.hcl.evaluation.conversions import as_members, as_text
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.limits import MAX_NESTING, TOO_DEEP, Budget
from wizard.sources.hcl.numbers import number_in
from wizard.sources.values import Items, Map, Member, Piece, Scalar, Spot, String, Unresolved, Value
from wizard.sources.yaml_places import Allowance, StringPlaces

WORDS: dict[str, bool | None] = {"": None, "~": None}
for _meaning, _words in ((None, "null"), (True, "y yes on true"), (False, "n no off false")):
    for _word in _words.split():
        WORDS |= dict.fromkeys((_word, _word.title(), _word.upper()), _meaning)
DECIMAL = re.compile(r"[+-]?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?+")
# Other numbers and dates, which Terraform's versions read differently.
DOUBTFUL = re.compile(
    r"[+-]?(?:[0-9_]*+\.?+[0-9_]*+(?:[eE][+-]?[0-9]++)?+|0[xob][0-9a-fA-F_]++|\.(?i:inf|nan))"
    r"|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[Tt ].*+)?"
)
NOT_YAML = Finding(
    "warning", "not-checked", "", Message("Not checked: yamldecode cannot read this YAML.")
)


def decoded(file: SourceFile, budget: Budget) -> Value:
    budget.spend(20, Spot(file, 0))
    budget.spend_on_text(len(file.text), Spot(file, 0))
    try:
        return _Reader(file, budget).document()
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        raise EvaluationError(Spot(file, offset).finding(NOT_YAML)) from None
    except (yaml.YAMLError, UnicodeError):
        raise EvaluationError(Spot(file, 0).finding(NOT_YAML)) from None


class _Reader:
    def __init__(self, file: SourceFile, budget: Budget) -> None:
        self.file = file
        self.budget = budget
        self.events = yaml.parse(file.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self.allowance = Allowance()
        self.anchors: dict[str, Value] = {}

    def document(self) -> Value:
        next(self.events)
        if not isinstance(next(self.events), yaml.DocumentStartEvent):
            raise UnknownError  # Terraform's versions disagree about an empty text
        value = self._value(next(self.events), depth=0)
        next(self.events)
        if not isinstance(next(self.events), yaml.StreamEndEvent):
            raise EvaluationError
        return value

    def _value(self, event: Any, depth: int) -> Value:
        spot = Spot(self.file, event.start_mark.index)
        self.budget.spend(3, spot)
        if depth > MAX_NESTING:
            raise spot.error("too-large", TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise EvaluationError(spot.finding(NOT_YAML))
            return self.anchors[event.anchor]
        if event.tag:
            raise UnknownError
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, spot)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = Items(self._children(depth), spot)
        else:
            value = self._map(self._children(depth), spot)
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def _children(self, depth: int) -> list[Value]:
        children = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            children.append(self._value(event, depth + 1))
        return children

    def _map(self, children: list[Value], spot: Spot) -> Map:
        members: dict[str, Member] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            text = as_text(key, self.budget)
            if text != "<<":
                members[text] = Member(key.spot, value)
                continue
            if not isinstance(value, Map) or members.keys() & value.members.keys():
                raise UnknownError  # Terraform does not merge these as YAML says
            members |= as_members(value, self.budget)
        return Map(members, spot)

    def _scalar(self, event: Any, spot: Spot) -> Value:
        text: str = event.value
        if not event.style:
            if text in WORDS:
                return Scalar(WORDS[text], spot)
            if DECIMAL.fullmatch(text):
                return number_in(text, spot)
            if DOUBTFUL.fullmatch(text) and text.strip("+-_.eE"):
                return Unresolved("yamldecode()", spot)
        places = StringPlaces(text, event.style or "", spot, event.end_mark.index, self.allowance)
        return String((Piece(text, places),), spot)
