"""Documents outside a resource: cut from it, in a .tfvars file, or in locals that nothing uses."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.sources.blocks import NO_NAME, Block
from wizard.sources.comments import comments_above
from wizard.sources.files import SourceFile
from wizard.sources.hcl.evaluation.conversions import is_null
from wizard.sources.hcl.evaluation.scope import Scope
from wizard.sources.hcl.module import BrokenFileError, Module
from wizard.sources.hcl.module_files import VARIABLES_ENDINGS
from wizard.sources.hcl.references import References, is_secret
from wizard.sources.hcl.syntax import Attribute, Attributes, Body, Expression, entries_of
from wizard.sources.languages import Sought
from wizard.sources.values import Encoded, Map, Member, Spot, String, Unresolved

# A use of a local, or a comment line, in which a use does not count.
USE_OF_LOCAL = re.compile(r"^[ \t]*+(?:#|//)[^\n]*+|\blocal\.(?P<name>[\w-]++)", re.MULTILINE)
TERRAGRUNT_INPUTS = "inputs"
STARTS_AS_JSON = re.compile(r"\s*+[\[{]")


def lone_value(expression: Expression, references: References) -> Block:
    value = references.scope.whole_value_of(expression)
    return _block({NO_NAME: Member(expression.spot, value)}, expression.spot, references)


def fragment_in(
    file: SourceFile, body: Body, references: References, sought: Sought
) -> Block | None:
    """Return the file's own assignments or else its locals, if one of them may be a document."""
    scope = references.scope
    attributes = body.attributes
    if file.location and file.location.path.name.endswith(VARIABLES_ENDINGS):
        scope = replace(scope, sees_module=False)
        attributes = _without_secrets(attributes, references.module)
    spots = [attribute.spot for attribute in attributes.values()]
    if not attributes:
        attributes = _locals_in(file, body, references.module, sought)
        spots = [section.spot for section in body.sections if section.kind == "locals"]
    if not any(name in attributes for name in sought.fragment_names):
        return None
    return _block(_members(attributes, scope, sought), spots[0], references)


def module_call_notes(
    body: Body, references: References, sought: Sought, followed: set[Spot]
) -> list[Finding]:
    """Name each document that goes into a module which is not followed."""
    notes = []
    for module, attributes in _module_calls(body, followed):
        for name in sought.fragment_names:
            attribute = attributes.get(name)
            if attribute and _is_json(attribute.expression, references.scope):
                text = Message(
                    "Not checked: {module} gets {name}, and values are not followed into that "
                    "module. Check the plan, as terraform show -json writes it.",
                    module=module,
                    name=name,
                )
                notes.append(attribute.spot.finding(Finding("note", "not-checked", "", text)))
    return notes


def _module_calls(body: Body, followed: set[Spot]) -> Iterator[tuple[str, Attributes]]:
    for section in body.sections:
        if section.kind == "module" and section.spot not in followed:
            yield ".".join(["module", *section.labels]), section.attributes
    if TERRAGRUNT_INPUTS in body.attributes:
        yield TERRAGRUNT_INPUTS, entries_of(body.attributes[TERRAGRUNT_INPUTS].expression)


def _is_json(expression: Expression, scope: Scope) -> bool:
    value = scope.value_aside(expression)
    if isinstance(value, String):
        return STARTS_AS_JSON.match(value.text) is not None
    return isinstance(value, Encoded)


def _members(attributes: Attributes, scope: Scope, sought: Sought) -> dict[str, Member]:
    """Most of the other assignments have nothing to do with a task, so they may cost little."""
    members = {}
    for name, (spot, expression) in attributes.items():
        if name in sought.fragment_names:
            value = scope.whole_value_of(expression)
        else:
            value = scope.value_aside(expression)
        if not is_null(value):
            members[name] = Member(spot, value)
    return members


def _without_secrets(attributes: Attributes, module: Module) -> Attributes:
    """Return a .tfvars file's assignments, where each sensitive variable is unresolved."""
    kept = dict(attributes)
    for name, (spot, _) in attributes.items():
        address = f"var.{name}"
        try:
            if is_secret(module.declaration(address) or {}):
                secret = Unresolved(address, spot, variable=name, is_secret=True)
                kept[name] = Attribute(spot, secret)
        except BrokenFileError:
            kept[name] = Attribute(spot, Unresolved(address, spot))
    return kept


def _locals_in(file: SourceFile, body: Body, module: Module, sought: Sought) -> Attributes:
    """Return the file's locals, but no document that is used: that is checked where it is used."""
    attributes: Attributes = {}
    for section in body.sections:
        if section.kind == "locals":
            attributes |= section.attributes
    sources = [file]
    if module.folder and any(name in attributes for name in sought.fragment_names):
        files = [*module.folder.code, *module.folder.overrides]
        sources += [each.source for each in files if each.source]
    for name in sought.fragment_names:
        if name in attributes and any(_uses_local(source, name) for source in sources):
            del attributes[name]
    return attributes


def _uses_local(source: SourceFile, name: str) -> bool:
    if f"local.{name}" not in source.text:
        return False
    return any(match["name"] == name for match in USE_OF_LOCAL.finditer(source.text))


def _block(members: dict[str, Member], spot: Spot, references: References) -> Block:
    references.trace.mark_files_as_drawn_on()
    return Block(
        container="fragment",
        kind="",
        name="",
        arguments=Map(members, spot),
        spot=spot,
        comments=comments_above(spot),
        findings=references.trace.findings,
        sensitive=tuple(members) if references.trace.is_sensitive else (),
    )
