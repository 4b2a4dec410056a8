"""Finds the sought resources in a template, or in a piece that was cut from one."""

from collections.abc import Iterator

from wizard.core.findings import Finding, Place
from wizard.core.messages import Message, Sentences, Text
from wizard.core.near_miss import nearest
from wizard.core.quoting import shown
from wizard.core.readers.opened import OpenError
from wizard.core.secrets.held_values import safe_key
from wizard.core.stand_ins import START
from wizard.sources.blocks import Block
from wizard.sources.comments import comments_above
from wizard.sources.ros.evaluation import Evaluator
from wizard.sources.ros.limits import MAX_FINDINGS, MAX_RESOURCES, TOO_MANY_RESOURCES, Budget
from wizard.sources.ros.parsed import Parsed, value_in
from wizard.sources.values import Map, Member, Spot, String, Unresolved, Value, any_members

ATTRIBUTES = (
    "Type",
    "Properties",
    "DependsOn",
    "Condition",
    "Count",
    "DeletionPolicy",
    "UpdatePolicy",
    "Metadata",
    "Description",
)


class ResourceReader:
    def __init__(self, parsed: Parsed, prefix: str) -> None:
        self.blocks: list[Block] = []
        self.errors: list[Finding] = []  # each has kept one resource from being read
        self.types_read: set[Place] = set()  # where each resource's type is written
        self._parsed = parsed
        self._prefix = prefix
        self._budget = Budget()
        self._count = 0

    def read(self, template: Value) -> None:
        """Read one document's resources. It raises OpenError past a limit."""
        for name, member in _resources_in(template):
            resource = member.value
            kind = value_in(resource, "Type")
            self._budget.spend(member.key_spot)
            if not isinstance(resource, Map) or not isinstance(kind, String):
                continue
            if not kind.text.startswith(self._prefix):
                continue
            self._count += 1
            if self._count > MAX_RESOURCES:
                raise member.key_spot.error("too-large", TOO_MANY_RESOURCES)
            self.types_read.add(kind.spot_at(0).place)
            try:
                self.blocks.append(self._block(template, name, member.key_spot, resource, kind))
            except OpenError as error:
                if error.finding.code == "too-large":
                    raise
                self.errors.append(error.finding)

    def _block(self, template: Value, name: str, spot: Spot, resource: Map, kind: String) -> Block:
        evaluator = Evaluator(template, resource, self._parsed.slips, self._budget)
        evaluator.report_slip_at(spot)
        self._budget.spend(spot, steps=len(resource.members))
        for member in resource.members.values():
            evaluator.report_slip_at(member.key_spot)
        properties = evaluator.value_of(value_in(resource, "Properties") or Map({}, spot))
        if not isinstance(properties, Map):
            properties = Map(any_members(Unresolved("Properties", properties.spot)), spot)
        return Block(
            container="ros",
            kind=kind.text,
            name=name,
            arguments=properties,
            spot=spot,
            comments=comments_above(spot),
            findings=(*evaluator.findings, *_unknown_attributes(resource)),
        )


def _resources_in(root: Value) -> list[tuple[str, Member]]:
    """A piece of a template may lack the line `Resources:`, and also the logical ID."""
    if isinstance(value_in(root, "Type"), String):
        return [("", Member(root.spot, root))]
    resources = value_in(root, "Resources") or root
    return list(resources.members.items()) if isinstance(resources, Map) else []


def _unknown_attributes(resource: Map) -> Iterator[Finding]:
    unknown = [name for name in resource.members if name not in ATTRIBUTES and START not in name]
    for name in unknown[:MAX_FINDINGS]:
        first = Message(
            "A resource has no attribute {name}, so it is not checked.", name=shown(safe_key(name))
        )
        hint: Text = Message("If it is a property, indent it under Properties.")
        if meant := nearest(name[:100], ATTRIBUTES):
            hint = Message("Did you mean {name}?", name=meant)
        finding = Finding("warning", "unknown-key", "", Sentences([first, hint]))
        yield resource.members[name].key_spot.finding(finding)
