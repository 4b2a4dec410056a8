"""Finds the region of a resource's provider, which a called module gets from its caller."""

from wizard.sources.hcl.module import BrokenFileError
from wizard.sources.hcl.references import Caller, References
from wizard.sources.hcl.syntax import Section, entries_of, written_word
from wizard.sources.values import Member, Spot, Unresolved


def region_of(resource: Section, references: References) -> Member | None:
    provider = resource.labels[0].partition("_")[0]
    if "provider" in resource.attributes:
        provider = written_word(resource.attributes["provider"].expression)
    return _region(provider, references, resource.spot)


def _region(provider: str, references: References, spot: Spot) -> Member | None:
    try:
        attributes = references.module.declaration(f"provider.{provider}")
    except BrokenFileError:
        return Member(spot, Unresolved(f"provider.{provider}", spot))
    if attributes and "region" in attributes:
        key_spot, expression = attributes["region"]
        return Member(key_spot, references.scope.whole_value_of(expression))
    caller = references.caller
    if caller is None:
        return None
    with references.in_caller():
        return _region(_name_in(caller, provider), caller.scope.references, spot)


def _name_in(caller: Caller, provider: str) -> str:
    """A call can hand on another provider, as in `providers = { cloud = cloud.east }`."""
    if "providers" not in caller.attributes:
        return provider
    handed_on = entries_of(caller.attributes["providers"].expression)
    return written_word(handed_on[provider].expression) if provider in handed_on else provider
