"""What was met on the way to a value."""

from dataclasses import dataclass, field

from wizard.core.findings import Finding
from wizard.sources.files import SourceFile
from wizard.sources.hcl.limits import MAX_FINDINGS
from wizard.sources.values import Spot


@dataclass(slots=True)
class Trace:
    variables: set[str] = field(default_factory=set)  # that a .tfvars file could set
    files: set[SourceFile] = field(default_factory=set)  # whose text went into the value
    is_sensitive: bool = False  # it went through `sensitive`
    # By code and place, since a loop meets the same slip in each round.
    _findings: dict[tuple[object, ...], Finding] = field(default_factory=dict)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self._findings.values())

    @property
    def size(self) -> int:
        return len(self.variables) + len(self.files) + len(self._findings)

    def report(self, finding: Finding, spot: Spot) -> None:
        if len(self._findings) < MAX_FINDINGS:
            self.add(spot.finding(finding))

    def add(self, finding: Finding) -> None:
        """Add a finding that has its place."""
        if len(self._findings) < MAX_FINDINGS:
            key = (finding.code, finding.file, finding.line, finding.column)
            self._findings.setdefault(key, finding)

    def has(self, code: str, spot: Spot) -> bool:
        """Return whether such a finding would add nothing, so that a costly one is not made."""
        place = spot.place
        is_full = len(self._findings) >= MAX_FINDINGS
        return is_full or (code, place.file, place.line, place.column) in self._findings

    def include(self, other: "Trace") -> None:
        self.variables |= other.variables
        self.files |= other.files
        self.is_sensitive |= other.is_sensitive
        for finding in other.findings:
            self.add(finding)

    def mark_files_as_drawn_on(self) -> None:
        for file in self.files:
            if file.location:
                path, repository = file.location
                repository.drawn_on.add(repository.real_path(path))
