"""Holds the data validation's list of objects against the task's own."""

from wizard.core.catalog.model import Json
from wizard.core.messages import AllOf, Message, at_most
from wizard.core.quoting import shown
from wizard.core.stand_ins import has_other_members, holds_stand_in
from wizard.vendors.dts.objects.checks.report import MAX_NAMED, Rule
from wizard.vendors.dts.objects.checks.subject import Subject, plain_entries
from wizard.vendors.dts.objects.checks.walk import path_of
from wizard.vendors.dts.objects.entries import (
    TABLE,
    Entry,
    Listed,
    ObjectId,
    destination_name,
    entries_in,
    is_whole,
    listed_in,
)

NOT_COPIED = Rule(
    "warning",
    "contradiction",
    Message(
        "The data validation's dataCheckDbList compares {names}, which this list does not copy."
    ),
)
VALIDATED_WHOLE = Rule(
    "warning",
    "contradiction",
    Message(
        "The data validation's dataCheckDbList compares all of this, but only the listed "
        "tables are copied."
    ),
)
OTHER_NAME = Rule(
    "warning",
    "contradiction",
    Message("The data validation's dataCheckDbList has another name for this at the destination."),
)
OTHER_FILTER = Rule(
    "warning",
    "contradiction",
    Message(
        "The data validation's dataCheckDbList compares this table without a filter, so the rows "
        "that are left out may count as missing."
    ),
)


def check(subject: Subject, validated: Json) -> None:
    copied = {table.id: table for table in subject.tables}
    # A pattern may select anything.
    has_patterns = len(subject.databases) < len(entries_in(subject.document))
    has_patterns = has_patterns or has_other_members(subject.document)
    not_copied: list[tuple[str, ...]] = []
    for database, entry in plain_entries(validated).items():
        if holds_stand_in({database: entry}):
            continue
        if subject.has_stand_ins and holds_stand_in(subject.document.get(database)):
            continue
        if database in subject.databases:
            not_copied += _check_database(subject, database, entry, copied)
        elif not has_patterns:
            not_copied.append((database,))
    if not_copied:
        first = [shown(".".join(names)) for names in not_copied[:MAX_NAMED]]
        unnamed = [""] * len(not_copied[MAX_NAMED:])
        subject.report.add(NOT_COPIED, (), names=AllOf(at_most(MAX_NAMED, first + unnamed)))


def _check_database(
    subject: Subject, database: str, validated: Entry, copied: dict[ObjectId, Listed]
) -> list[tuple[str, ...]]:
    """Report what differs in one database. Return the names of the tables that are not copied."""
    own = subject.databases[database]
    if destination_name(database, validated) != destination_name(database, own):
        subject.report.add(OTHER_NAME, (database, "name"))
    if is_whole(validated) and not is_whole(own):
        subject.report.add(VALIDATED_WHOLE, (database, "all"))
    has_patterns = len(plain_entries(own.get(TABLE))) < len(entries_in(own.get(TABLE)))

    not_copied = []
    for table in listed_in(database, {TABLE: plain_entries(validated.get(TABLE))}, subject.engines):
        own_table = copied.get(table.id)
        if own_table is None and not is_whole(own):
            not_copied.append(table.id.names)
        else:
            _compare_table(subject, own_table or table._replace(entry={}), table.entry)
    return [] if has_patterns else not_copied


def _compare_table(subject: Subject, own: Listed, validated: Entry) -> None:
    if destination_name(own.id.name, validated) != destination_name(own.id.name, own.entry):
        subject.report.add(OTHER_NAME, path_of(own, "name"))
    if own.entry.get("filter") and not validated.get("filter"):
        subject.report.add(OTHER_FILTER, path_of(own, "filter"))
