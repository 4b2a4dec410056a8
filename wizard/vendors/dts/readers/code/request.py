"""The form that each kind of code is brought into, so that one reader serves them all."""

from dataclasses import dataclass, field

from wizard.core.findings import Finding
from wizard.sources.values import Map


@dataclass(frozen=True, kw_only=True)
class CodeRequest:
    """The call that a resource, a command or a request object makes."""

    action: str  # such as ConfigureDtsJob
    # By the API's names, in any letter case and with or without underscores. What only concerns
    # the tool, such as `depends_on` or `--profile`, is left out. A document is a string, or a map
    # or a list where the tool encodes it.
    arguments: Map
    # What the kind of resource implies of the route, such as its job.
    facts: dict[str, str]
    # The arguments that the tool writes into the Reserve, each with the key that it replaces.
    reserve_keys: dict[str, str] = field(default_factory=dict)
    is_partial: bool = False  # the tool has no place for a whole Reserve, so no key is missing
    findings: tuple[Finding, ...] = ()  # the slips that belong to the tool, each with its place

    @property
    def is_change(self) -> bool:
        return self.action.startswith("Modify")
