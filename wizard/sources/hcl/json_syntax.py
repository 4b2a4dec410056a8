"""Brings the blocks of a .tf.json file into the form that the parser gives to those of HCL."""

from collections.abc import Iterator

from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.syntax import Attribute, Attributes, Body, JsonExpression, Section
from wizard.sources.values import Items, Map, Spot, Value

# The kinds of block that matter, and how many labels each has.
LABELS = {"resource": 2, "data": 2, "variable": 1, "provider": 1, "module": 1, "locals": 0}
BLOCKS_IN_RESOURCE = ("lifecycle", "timeouts", "provisioner", "connection", "dynamic")
COMMENT = "//"


def body_of_module(tree: Value) -> Body:
    budget = Budget(file=tree.spot.file)
    sections: list[Section] = []
    for top in _objects_in(tree):
        for kind, member in top.members.items():
            if kind in LABELS:
                sections += _sections(kind, [], member.value, member.key_spot, budget)
    return Body({}, sections, budget.spent)


def body_of_variables(tree: Value) -> Body:
    """Return the assignments of a .tfvars.json file."""
    if not isinstance(tree, Map):
        return Body({}, [])
    return Body(_attributes(tree, Budget(file=tree.spot.file), has_templates=False), [])


def _sections(
    kind: str, labels: list[str], value: Value, spot: Spot, budget: Budget
) -> Iterator[Section]:
    for content in _objects_in(value):
        budget.spend(5, spot)
        if len(labels) < LABELS[kind]:
            for label, member in content.members.items():
                budget.spend(3, spot)
                yield from _sections(kind, [*labels, label], member.value, member.key_spot, budget)
            continue
        attributes = _attributes(content, budget, has_templates=kind != "variable")
        if kind == "resource":
            for name in BLOCKS_IN_RESOURCE:
                attributes.pop(name, None)
        yield Section(kind, labels, attributes, spot)


def _objects_in(value: Value) -> Iterator[Map]:
    """At every level, a list of objects may stand in place of one."""
    if isinstance(value, Map):
        yield value
    elif isinstance(value, Items):
        for item in value.items:
            yield from _objects_in(item)


def _attributes(content: Map, budget: Budget, *, has_templates: bool) -> Attributes:
    budget.spend(4 * len(content.members), content.spot)
    attributes = {}
    for name, member in content.members.items():
        if name != COMMENT:
            expression = JsonExpression(member.value, member.value.spot, has_templates)
            attributes[name] = Attribute(member.key_spot, expression)
    return attributes
