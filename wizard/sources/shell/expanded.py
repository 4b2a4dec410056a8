"""What the shell makes of a word: an argument, or a part of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wizard.core.findings import Finding
from wizard.sources.shell.limits import ITEMS_IN_STEP
from wizard.sources.shell.script import Script
from wizard.sources.values import Spot, String, Unresolved, joined

MAX_FINDINGS = 10  # for one word
LOOKED_AT = 200


@dataclass(frozen=True, slots=True)
class Expanded:
    string: String
    # They travel with the text, so that only those are reported that concern a task.
    findings: tuple[Finding, ...] = ()
    is_many: bool = False  # it may be any number of arguments
    is_array: bool = False  # it stands for the items of one
    only_if: Unresolved | None = None  # it is there only if this variable is set
    piped: "Expanded | None" = None  # for `<(...)`, what can be read from it

    @property
    def text(self) -> str:
        return self.string.text

    @property
    def known_text(self) -> str | None:
        return self.string.text if self.string.is_known else None

    @property
    def unresolved(self) -> Unresolved | None:
        """The unresolved value that is all of it, if there is one."""
        pieces = self.string.pieces
        return pieces[0].unresolved if len(pieces) == 1 else None

    @property
    def value(self) -> String | Unresolved:
        return self.unresolved or self.string

    @property
    def looks_like_json(self) -> bool:
        return self.text[:LOOKED_AT].lstrip().startswith(("{", "["))

    def with_string(self, string: String) -> "Expanded":
        return replace(self, string=string)

    def with_findings(self, findings: Sequence[Finding]) -> "Expanded":
        if not findings:
            return self
        return replace(self, findings=(*self.findings, *findings)[:MAX_FINDINGS])


def unknown(name: str, spot: Spot, *, is_many: bool = False) -> Expanded:
    return standing_for(Unresolved(name, spot), is_many=is_many)


def unknown_items(name: str, spot: Spot) -> Expanded:
    return replace(unknown(name, spot), is_many=True, is_array=True)


def standing_for(unresolved: Unresolved, *, is_many: bool = False) -> Expanded:
    return Expanded(joined([unresolved], unresolved.spot), is_many=is_many)


def concatenated(script: Script, parts: Sequence[Expanded], spot: Spot) -> Expanded:
    if len(parts) == 1:
        return parts[0]
    script.spend(len(parts) + sum(len(part.string.pieces) for part in parts) // ITEMS_IN_STEP)
    string = joined([part.string for part in parts], spot)
    script.spend_on_text(len(string.text))
    findings = [finding for part in parts for finding in part.findings]
    is_many = any(part.is_many for part in parts)
    return Expanded(string, is_many=is_many).with_findings(findings)
