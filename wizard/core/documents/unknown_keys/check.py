"""Gathers the findings for all that a document holds beside its parameters."""

from collections.abc import Iterator

from wizard.core.documents.draft import Evaluation
from wizard.core.documents.flatten import FlatDocument
from wizard.core.documents.hooks import rules_for
from wizard.core.documents.unknown_keys import entries, members
from wizard.core.documents.unresolved_places import hides_keys
from wizard.core.findings import Finding

MAX_GUESSES = 50  # looking for near misses is slow, and no use in a file full of unknown keys


def findings(result: Evaluation, edited: FlatDocument) -> Iterator[Finding]:
    """Yield one finding for each unknown key, and then those about whole arrays of entries."""
    vendors_finding = rules_for(result.format).unknown_key_finding
    for count, unknown in enumerate(result.unknown_keys.values()):
        if result.has_stand_ins and hides_keys(result.format, unknown):
            continue
        guess = count < MAX_GUESSES
        finding = vendors_finding(result, unknown)
        if finding:
            yield finding
        elif unknown.container.entries:
            yield entries.entry_finding(result, unknown.container.entries, unknown, guess=guess)
        else:
            yield members.member_finding(result, unknown, guess=guess)
    yield from entries.extra_member_findings(edited)
    yield from entries.exclusive_scope_findings(result)
