"""Findings, and the stable codes that identify them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wizard.core.catalog.model import Json, Severity
from wizard.core.messages import Text
from wizard.core.secrets import Answer

CODES = {
    "missing": "A required key has no value. An error in a task to create, else a warning.",
    "wrong-type": "The value is the wrong kind of JSON, such as a list in place of text.",
    "not-a-choice": "The value is not one that the vendor lists for this key on this route.",
    "not-a-number": "The value is not a whole number.",
    "out-of-range": "The number or the size is outside the vendor's limits.",
    "bad-syntax": "The value is not a well-formed topic, address, time, pattern or JSON text.",
    "too-large": "The input is past one of the wizard's limits.",
    "bad-shape": "A nested value lacks a member or has one of the wrong kind.",
    "duplicate": "The same name, address or entry is given twice.",
    "unknown-scope": "An entry names a module that does not exist.",
    "wrong-scope": "An entry's name is not one that the vendor gives to that module.",
    "contradiction": "Two values, or a value and the route, do not fit together.",
    "incomplete": "A value needs another beside it to have an effect.",
    "risky-value": "The value is valid, and can lose data or fail the task.",
    "doubtful-value": "The value is not known to be invalid, but looks like a slip.",
    "prerequisite": "The value only works if something outside the document is so.",
    "holds-secret": "A value looks like a secret, so it is treated as one until you say otherwise.",
    "may-hold-secret": "A name, filter or script seems to hold a password. Saving asks about it.",
    "secret-answer": "Someone has said whether this value is a secret, and overruled the guess.",
    "secret-reference": "A `$secret` reference stands in place of a value that is not a password.",
    "masked-value": "A mask stands where a secret was taken out, so the value must be typed again.",
    "unusable-reference": "A `$secret` reference is malformed, or stands inside a text.",
    "java-only": "A pattern uses syntax that Java knows and many other engines do not.",
    "old-name": "The key or value has since been renamed.",
    "not-applicable": "The key is known, and has no effect on this route or with these values.",
    "left-out": "A value that you set does not apply, so it is not in the document.",
    "unknown-key": "The vendor's reference does not list the key.",
    "not-at-source": "A database, table or column is not in the list that you gave of the source.",
    "no-match": "A pattern or a path leads to no database, table or column that it could act on.",
    "cannot-edit": "The list of objects cannot be changed in the way that was asked for.",
    "unchecked": "The key is passed on as it is. Nothing is known about its values.",
    "set-by-plugin": "The plugin sets or overwrites this key itself.",
    "misplaced-key": "The key is known, but belongs at another level.",
    "added-by-service": "The service adds this key by itself.",
    "unlisted-route": "The vendor does not list this combination of databases and job.",
    "incomplete-route": "A task to create needs a full route.",
    "removed-key": "A change leaves a key out, which changes nothing: the service merges.",
    "no-baseline": "A change replaces a whole list, and the running task's list is not known.",
    "objects-removed": "A change takes objects out of the running task.",
    "objects-added": "A change adds objects. The message says how much of them is copied.",
    "objects-altered": "A change gives other settings to objects that the task already copies.",
    "several-tasks": "Something holds for only one task, and several job IDs are listed.",
    "restarts": "The running task says that changing this key restarts a part of it.",
    "task-may-refuse": "The running task says that it does not take this key, or this value.",
    "team-rule": "A team rule is broken, cannot be decided or is waived. `rule` is its ID.",
    "not-unicode": "The file is not UTF-8, UTF-16 or UTF-32.",
    "unrecognised": "The file is not a task or a document that the wizard reads.",
    "no-task": "The file, or the whole folder, holds no task.",
    "not-checked": "The file has a task, or may have one, in a form that the wizard does not read.",
    "unresolved": "The value is only known at run time. That is an error only for an export.",
    "bare-key": "A bare key in HCL is its own name, and a variable of that name seems meant.",
    "undeclared": "Terraform code or a template uses a name that nothing declares.",
    "escaped-twice": "The text needs unescaping twice, and Terraform or a shell does it once.",
    "not-read": "The running task has a part that its pulled file lacks.",
    "not-sent": "The task holds this, and no exported command sends it.",
    "route-ignored": "A part of the given route is not one of this file's product.",
    "read-as": "How the input was read, where that is worth knowing.",
    "no-intent": "A runnable export must know whether it creates a task or changes one.",
    "no-way": "The vendor offers no way to do this with the chosen tool.",
    "empty-document": "There is nothing to export.",
    "missing-secret": "A JSON export needs the value of each `$secret` reference.",
    "schema-violation": "The document fails its JSON Schema, the last gate before an export.",
}
MAX_KEY = 200
RANK = {"error": 0, "warning": 1, "note": 2}


class Fix(NamedTuple):
    """A button that applies `edits` to the finding's document, or that gives an `answer`."""

    label: Text
    edits: Mapping[str, Json]
    answer: Answer | None = None


class Place(NamedTuple):
    """Where something is written. Lines and columns start at 1, and a column is a character."""

    line: int
    column: int | None = None
    file: str = ""  # only code names it, since a task in code can draw on several files


class Finding(NamedTuple):
    """Something that is wrong, doubtful or worth knowing about a task."""

    severity: Severity
    code: str
    key: str  # the path in the document; empty for the route, or for the file as a whole
    text: Text
    fixes: tuple[Fix, ...] = ()
    document: str = ""  # the ID of the format, or of the details
    line: int | None = None
    column: int | None = None
    file: str = ""  # that has the line; if empty, the one that was opened
    offset: int | None = None  # of the spot that is meant, in a long text such as a script
    is_forward_only: bool = False  # it says what a change does, and is untrue of its undo
    rule: str = ""  # the ID of the team rule that it comes from
    # The further places that break the rule and get no finding. They are for counts and marks, and
    # are not safe to show.
    more_keys: tuple[str, ...] = ()

    @property
    def message(self) -> str:
        """The text in the reader's language."""
        return str(self.text)

    def at(self, place: Place) -> "Finding":
        return self._replace(line=place.line, column=place.column, file=place.file)

    def as_json(self) -> dict[str, Json]:
        key = self.key if len(self.key) <= MAX_KEY else self.key[: MAX_KEY - 1] + "…"
        always = {"severity": self.severity, "code": self.code, "key": key, "message": self.message}
        where = {"document": self.document, "line": self.line, "column": self.column}
        where["rule"] = self.rule
        return always | {name: value for name, value in where.items() if value}


class Problem(NamedTuple):
    """What is wrong with a value, before it is tied to a key."""

    code: str
    text: Text
    severity: Severity = "error"
    instead: Json = None  # what to type in its place, where that is obvious

    @property
    def message(self) -> str:
        """The text in the reader's language."""
        return str(self.text)


class ParseError(Exception):
    """What was typed cannot be turned into a value at all."""

    def __init__(self, code: str, text: Text) -> None:
        super().__init__(text)
        self.problem = Problem(code, text)


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    """Return errors, then warnings, then notes, each in the order given."""
    return sorted(findings, key=lambda finding: RANK[finding.severity])
