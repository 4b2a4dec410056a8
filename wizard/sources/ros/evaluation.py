"""Works out a template's values from its parameters' defaults, as far as those decide them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.ros import collection_functions, conditions, text_functions
from wizard.sources.ros.calls import Call, Function, UnknownError, known_text
from wizard.sources.ros.limits import (
    MAX_FINDINGS,
    MAX_NAME_LENGTH,
    MAX_NESTED_CALLS,
    MAX_NESTING,
    TOO_DEEP,
    TOO_MANY_NESTED_CALLS,
    Budget,
)
from wizard.sources.ros.parameters import namesake_of, parameter_value
from wizard.sources.ros.parsed import value_in
from wizard.sources.ros.splicing import Edit, spliced
from wizard.sources.ros.undeclared import undeclared_warning
from wizard.sources.values import Items, Map, Member, Scalar, Spot, String, Unresolved, Value

# ROS fills `{{resolve:...}}` from a store. Any other is for a tool that runs before ROS does.
PLACEHOLDER = re.compile(r"\{\{[^{}\n]{1,200}+\}\}")
# ROS leaves `${name}` alone outside Fn::Sub, so a tool such as envsubst fills it, or nothing does.
PLACEHOLDER_OR_VARIABLE = re.compile(rf"{PLACEHOLDER.pattern}|\$\{{[A-Za-z_][\w.:]{{0,79}}+\}}")
DOTTED_NAME = re.compile(r"[A-Za-z_][\w.]*+")
# A report names only these, since a password that starts with `!` reads as a function too.
NOT_EVALUATED = (
    "Any",
    "Avg",
    "Base64",
    "Base64Decode",
    "Base64Encode",
    "Calculate",
    "Cidr",
    "EachMemberIn",
    "FormatTime",
    "GetAZs",
    "GetStackOutput",
    "Indent",
    "Index",
    "Jq",
    "MarketplaceImage",
    "MatchPattern",
    "MemberListToMap",
    "MergeMapToList",
)


@dataclass(frozen=True, slots=True)
class NoValue(Scalar):
    """What ALIYUN::NoValue comes to. A map or a list leaves it out."""


class Evaluator:
    """It serves one resource, and collects the slips in whatever that resource uses."""

    def __init__(
        self, template: Value, resource: Map, slips: dict[int, Finding], budget: Budget
    ) -> None:
        self.budget = budget
        self._template = template
        self._slips = slips
        self._findings: dict[Finding, None] = {}  # each once, in order
        self._unknown_names: set[str] = set()
        self._depth = 0
        # The functions and the names that are being worked out.
        self._open_calls: list[str] = []
        self._open_names: set[str] = set()
        self._conditions: dict[str, Value] = {}
        # The resource only exists if its own condition holds.
        if isinstance(own := value_in(resource, "Condition"), String):
            self._conditions[own.text] = Scalar(True, own.spot)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self._findings)

    def value_of(self, written: Value) -> Value:
        """Return what a value comes to. It raises OpenError."""
        self.budget.spend(written.spot)
        if isinstance(written, String):
            return self._string(written)
        if not isinstance(written, Map | Items):
            self.report_slip_at(written.spot)
            return written
        if self._depth >= MAX_NESTING:
            raise written.spot.error("too-large", TOO_DEEP)
        self._depth += 1
        try:
            if isinstance(written, Items):
                return self._items(written)
            return self._result_of(written) if self.is_call(written) else self._map(written)
        finally:
            self._depth -= 1

    @staticmethod
    def is_call(written: Map) -> bool:
        if len(written.members) != 1:
            return False
        [key] = written.members
        return key == "Ref" or key.startswith("Fn::")

    def declared(self, section: str, *keys: str) -> Value | None:
        """Return what is written in a section of the template, such as Mappings."""
        value = value_in(self._template, section)
        for key in keys:
            if not isinstance(value, Map) or key not in value.members:
                return None
            self.report_slip_at(value.members[key].key_spot)
            value = value.members[key].value
        return value

    def named(self, name: str, spot: Spot) -> Value:
        """Return a parameter or a local. A resource, or one of its attributes, is unresolved."""
        if name == "ALIYUN::NoValue":
            return NoValue(None, spot)
        if name not in self._open_names:  # or else it is defined by itself
            self._open_names.add(name)
            try:
                if declaration := self.declared("Parameters", name):
                    return parameter_value(name, Call(declaration, spot, self))
                if local := self.declared("Locals", name, "Value"):
                    return self.value_of(local)
            finally:
                self._open_names.remove(name)
        if name not in self._unknown_names and len(self._findings) < MAX_FINDINGS:
            self._unknown_names.add(name)
            if warning := undeclared_warning(self._template, name, spot, self.budget):
                self._report(spot, warning)
        return Unresolved(name, spot)

    def condition(self, name: str, spot: Spot) -> Value:
        if name not in self._conditions:
            self._conditions[name] = Unresolved(name, spot)
            if written := self.declared("Conditions", name):
                self._conditions[name] = self.value_of(written)
        return self._conditions[name]

    def report_slip_at(self, spot: Spot) -> None:
        if spot.offset in self._slips:
            self._report(spot, self._slips[spot.offset])

    def _report(self, spot: Spot, finding: Finding) -> None:
        if len(self._findings) < MAX_FINDINGS:
            self._findings[spot.finding(finding)] = None

    def _string(self, written: String) -> Value:
        self.budget.spend(written.spot, steps=0, characters=len(written.text))
        is_template = "Fn::Sub" in self._open_calls or "Fn::Replace" in self._open_calls
        pattern = PLACEHOLDER if is_template else PLACEHOLDER_OR_VARIABLE
        if not pattern.search(written.text):
            return written

        def edits_in(text: str) -> Iterator[Edit]:
            for match in pattern.finditer(text):
                unresolved = self._placeholder(match.group(), written.spot)
                yield Edit(match.start(), match.end(), unresolved)

        return spliced(written, edits_in, self.budget)

    def _placeholder(self, text: str, spot: Spot) -> Unresolved:
        if text.startswith("{{"):
            if "resolve:" in text:
                return Unresolved("resolve()", spot, is_secret="secret" in text)
            name = text.strip("{} .")
            return Unresolved(name if DOTTED_NAME.fullmatch(name) else "placeholder()", spot)
        name = text.removeprefix("${").removesuffix("}")
        if value_in(self._template, "Parameters", name):
            warning = Message(
                "ROS only puts the parameter {name} into a text that is inside Fn::Sub.", name=name
            )
            self._report(spot, Finding("warning", "doubtful-value", "", warning))
        return Unresolved(name, spot)

    def _items(self, written: Items) -> Items:
        values = [self.value_of(item) for item in written.items]
        return Items([value for value in values if not isinstance(value, NoValue)], written.spot)

    def _map(self, written: Map) -> Map:
        members = {}
        for key, member in written.members.items():
            self.report_slip_at(member.key_spot)
            self.budget.spend(member.key_spot, steps=0, characters=len(key))
            value = self.value_of(member.value)
            namesake = namesake_of(self._template, key)
            if value is member.value and namesake is None:
                members[key] = member
            elif not isinstance(value, NoValue):
                members[key] = Member(member.key_spot, value, namesake)
        return Map(members, written.spot)

    def _result_of(self, written: Map) -> Value:
        [(name, member)] = written.members.items()
        self.report_slip_at(member.key_spot)
        short_name = name.removeprefix("Fn::")
        if name not in FUNCTIONS:
            shown_name = short_name if short_name in NOT_EVALUATED else "function"
            return Unresolved(f"{shown_name}()", written.spot)
        if len(self._open_calls) >= MAX_NESTED_CALLS:
            raise written.spot.error("too-large", TOO_MANY_NESTED_CALLS)
        self._open_calls.append(name)
        try:
            return FUNCTIONS[name](Call(member.value, written.spot, self))
        except UnknownError as error:
            # The result is named after what it waits for, but it is not that variable itself.
            cause = error.unresolved.name[:MAX_NAME_LENGTH] if error.unresolved else ""
            return Unresolved(f"{short_name}({cause})", written.spot)
        finally:
            self._open_calls.pop()


def _reference(call: Call) -> Value:
    """Return what Ref names."""
    return call.evaluator.named(_written_name(call.argument), call.spot)


def _attribute(call: Call) -> Value:
    """Return the resource's attribute that Fn::GetAtt names, which is always unresolved."""
    names = call.written(2) if isinstance(call.argument, Items) else [call.argument]
    return Unresolved(".".join(map(_written_name, names)), call.spot)


def _written_name(value: Value) -> str:
    name = known_text(value)
    if len(name) > MAX_NAME_LENGTH:
        raise UnknownError
    return name


FUNCTIONS: dict[str, Function] = {
    "Ref": _reference,
    "Fn::GetAtt": _attribute,
    **text_functions.FUNCTIONS,
    **collection_functions.FUNCTIONS,
    **conditions.FUNCTIONS,
}
