"""Turns the resources of a file into blocks: one for each instance, and each other .tfvars file."""

from typing import NamedTuple

from wizard.core.findings import Finding
from wizard.core.jsontext import compact
from wizard.core.limits import MAX_TASKS_IN_FILE
from wizard.core.messages import Message
from wizard.core.unresolved import stand_in
from wizard.sources.blocks import Block, Found
from wizard.sources.comments import comments_above
from wizard.sources.hcl.evaluation.conversions import SetItems, as_pairs, as_text, is_null
from wizard.sources.hcl.evaluation.unknowns import EvaluationError, UnknownError
from wizard.sources.hcl.limits import Budget
from wizard.sources.hcl.module import BrokenFileError, Module
from wizard.sources.hcl.module_files import ModuleFile
from wizard.sources.hcl.references import References, broken_file_warning
from wizard.sources.hcl.syntax import Attribute, Section, written_word
from wizard.sources.hcl.trace import Trace
from wizard.sources.languages import Sought
from wizard.sources.values import Map, Member, Unresolved, Value

META_ARGUMENTS = ("count", "for_each", "provider", "depends_on")
REGION = "region_id"
STEPS_FOR_BLOCK = 20


class Instance(NamedTuple):
    suffix: str  # of its address, such as ["orders"]
    names: dict[str, Value]  # `each`, if it is known


class ResourceReader:
    def __init__(self, module: Module, budget: Budget, sought: Sought) -> None:
        self.module = module
        self.budget = budget
        self.sought = sought
        self.findings: list[Finding] = []
        self._references: dict[ModuleFile | None, References] = {}
        self._room = 0  # for blocks besides the first of each resource

    def read(self, resources: list[Section]) -> Found:
        self._room = MAX_TASKS_IN_FILE - len(resources)
        # Those with a document are surely tasks, so they get the room first.
        in_turn = sorted(resources, key=lambda resource: not self._has_document(resource))
        blocks = []
        variables_used = []
        for resource in in_turn:
            self._room += 1
            more, trace = self._blocks_of(resource, variant=None)
            blocks += more
            variables_used.append(trace.variables)
        for resource, variables in zip(in_turn, variables_used, strict=True):
            blocks += self._variants_of(resource, variables)
        blocks.sort(key=lambda block: block.spot.offset)
        return Found(blocks, tuple(self.findings))

    def _has_document(self, resource: Section) -> bool:
        return any(name in resource.attributes for name in self.sought.fragment_names)

    def _variants_of(self, resource: Section, variables: set[str]) -> list[Block]:
        blocks = []
        for file in self.module.folder.other_variables if self.module.folder else []:
            mentioned = sorted(name for name in variables if file.may_mention(name))
            if not mentioned:
                continue
            if file.body is not None and variables.isdisjoint(file.body.attributes):
                continue
            if file.body is None:
                self._report(resource, broken_file_warning(f"var.{mentioned[0]}", file))
            elif self._room > 0:
                blocks += self._blocks_of(resource, file)[0]
            elif self._has_document(resource):
                self._report(resource, _no_room_warning(resource, file))
        return blocks

    def _report(self, resource: Section, finding: Finding) -> None:
        self.budget.spend(STEPS_FOR_BLOCK, resource.spot)
        self.findings.append(resource.spot.finding(finding))

    def _blocks_of(
        self, resource: Section, variant: ModuleFile | None
    ) -> tuple[list[Block], Trace]:
        """Return a block for each instance, and all that they met."""
        if variant not in self._references:
            self._references[variant] = References(self.module, self.budget, variant)
        references = self._references[variant]
        with references.traced() as shared:
            resource = self._overridden(resource, shared)
            instances = self._instances_of(resource, references)
        self._room -= len(instances)
        whole = Trace()
        blocks = []
        for instance in instances:
            with references.traced() as trace:
                trace.include(shared)
                blocks.append(self._block(resource, instance, references))
            whole.include(trace)
        whole.mark_files_as_drawn_on()
        return blocks, whole

    def _overridden(self, resource: Section, trace: Trace) -> Section:
        address = _address_of(resource)
        try:
            attributes = self.module.overridden(f"resource.{address}", resource.attributes)
        except BrokenFileError as error:
            trace.report(broken_file_warning(address, error.file), resource.spot)
            # That file may set any argument, also one that is set here.
            unknown = Attribute(resource.spot, Unresolved(address, resource.spot))
            attributes = {stand_in(address): unknown}
        return resource._replace(attributes=attributes)

    def _instances_of(self, resource: Section, references: References) -> list[Instance]:
        """Return each instance of a `for_each` that is known, and else one for all."""
        one_for_all = [Instance("", {})]
        if "for_each" not in resource.attributes:
            return one_for_all
        collection = references.scope.whole_value_of(resource.attributes["for_each"].expression)
        if not isinstance(collection, Map | SetItems):
            return one_for_all
        instances: list[Instance] = []
        try:
            for key, value in as_pairs(collection, self.budget):
                if len(instances) >= self._room:
                    return one_for_all
                members = {"key": Member(key.spot, key), "value": Member(key.spot, value)}
                suffix = f"[{compact(as_text(key, self.budget))}]"
                instances.append(Instance(suffix, {"each": Map(members, key.spot)}))
        except (UnknownError, EvaluationError):
            return one_for_all
        return instances or one_for_all

    def _block(self, resource: Section, instance: Instance, references: References) -> Block:
        scope = references.scope.with_names(instance.names)
        members = {}
        sensitive = []
        for name, (spot, expression) in resource.attributes.items():
            if name in META_ARGUMENTS:
                continue
            with references.traced() as trace:
                members[name] = Member(spot, scope.whole_value_of(expression))
            references.trace.include(trace)
            if trace.is_sensitive:
                sensitive.append(name)
        if REGION not in members and (region := self._region_of(resource, references)):
            members[REGION] = region
        given = {name: member for name, member in members.items() if not is_null(member.value)}
        name = _address_of(resource) + instance.suffix
        if references.variant:
            name = f"{name} ({references.variant.name})"
        self.budget.spend(STEPS_FOR_BLOCK + 2 * len(members), resource.spot)
        self.budget.spend_on_text(len(name), resource.spot)
        return Block(
            container="terraform",
            kind=resource.labels[0],
            name=name,
            arguments=Map(given, resource.spot),
            spot=resource.spot,
            comments=comments_above(resource.spot),
            findings=references.trace.findings,
            sensitive=tuple(sensitive),
            is_variant=references.variant is not None,
        )

    def _region_of(self, resource: Section, references: References) -> Member | None:
        provider = resource.labels[0].partition("_")[0]
        if "provider" in resource.attributes:
            provider = written_word(resource.attributes["provider"].expression)
        try:
            attributes = self.module.declaration(f"provider.{provider}")
        except BrokenFileError:
            return Member(resource.spot, Unresolved(f"provider.{provider}", resource.spot))
        if not attributes or "region" not in attributes:
            return None
        spot, expression = attributes["region"]
        return Member(spot, references.scope.whole_value_of(expression))


def _address_of(resource: Section) -> str:
    return ".".join(resource.labels)


def _no_room_warning(resource: Section, file: ModuleFile) -> Finding:
    text = Message(
        "Not checked: {name} with the values of {file}. A file may hold at most {limit} tasks.",
        name=_address_of(resource),
        file=file.name,
        limit=MAX_TASKS_IN_FILE,
    )
    return Finding("warning", "not-checked", "", text)
