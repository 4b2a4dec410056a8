"""The one way through: a draft in; what applies, the findings and the document out."""

from collections.abc import Iterator, Mapping

from wizard.core.catalog.conditions import NOTHING, token
from wizard.core.catalog.model import Json, Parameter, first_case
from wizard.core.documents import change, flatten, presets, unknown_keys
from wizard.core.documents.applicability import applicability_for
from wizard.core.documents.draft import Draft, Evaluation
from wizard.core.documents.edits import expand_edits
from wizard.core.documents.hooks import rules_for
from wizard.core.documents.reasons import why_not
from wizard.core.documents.validate import (
    advice_for,
    is_blank,
    missing_finding,
    normalize_value,
    unset_finding,
    validate_value,
)
from wizard.core.findings import RANK, Finding, Fix, ParseError
from wizard.core.paths import ABSENT
from wizard.core.quoting import listed, shown
from wizard.core.route import Route
from wizard.core.secrets import holds_secret
from wizard.core.values import value_type_of

HOLDS_SECRET = (
    "Part of this looks like a secret, so the whole value is treated as one: it is in JSON "
    "exports, but not in drafts, links, saves or commands, which ask for it by name."
)


def evaluate(draft: Draft) -> Evaluation:
    return _Pass(draft).run()


class _Pass:
    """One walk down the catalog. A condition only names earlier keys, so one is enough."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.format = draft, draft.format
        self.opened = flatten.read(draft.format, draft.opened)
        earlier = (
            self.opened if draft.baseline is None else flatten.read(draft.format, draft.baseline)
        )
        self.baseline = earlier.values
        self.route = implied_route(draft, self.opened.values)
        self.plan = applicability_for(draft.format, self.route)
        self.state = dict(self.plan.state)
        self.edits = expand_edits(draft.format, draft.edits, self.plan, self.opened)
        self.applicable: dict[str, Parameter] = {}
        self.values: dict[str, Json] = {}
        self.check_only_values: dict[str, Json] = {}
        self.changes: dict[str, Json] = {}
        self.found: dict[str, Finding] = {}
        self.left_out: list[Finding] = []

    def run(self) -> Evaluation:
        possible, held = self.plan.possible, self.opened.values
        for key, parameter in self.format.parameters.items():
            if key in possible:
                applies = possible[key]
                if parameter.depends_on:  # the rest is settled by the route
                    applies = self._applies(parameter)
            elif key in held or key in self.edits:
                applies = False
            else:
                continue
            if applies is False:
                self._set_aside(parameter)
                continue
            self.applicable[key] = parameter
            self.state[key] = NOTHING
            # Most parameters are optional and unset, and need no more than that.
            if key in held or key in self.edits or parameter.start or parameter.required.clauses:
                self._settle(parameter, applies)
        self._advise()
        general = [*self.route.findings, *self._route_gaps(), *self._edit_others()]
        document = flatten.write(self.format, self.draft.opened, self.changes)
        others = self.opened.unknown_keys
        if self.changes.keys() - self.format.parameters.keys() or (others and self.changes):
            others = flatten.read(self.format, document).unknown_keys
        result = Evaluation(
            self.draft,
            self.opened,
            self.route,
            self.state,
            self.applicable,
            self.values,
            others,
            [],
            document,
            self.check_only_values,
        )
        rules = rules_for(self.format)
        for finding in (*rules.check(result), *self._companions()):
            self.found.setdefault(finding.key, finding)
        others_found = unknown_keys.findings(result, rules.unknown_key_finding)
        findings = [*general, *self.found.values(), *others_found, *self.left_out]
        result.outgoing = document
        if self.draft.intent == "change":
            result.outgoing, findings = change.narrowed(result, findings)
        result.findings = sorted(findings, key=lambda finding: RANK[finding.severity])
        return result

    def _applies(self, parameter: Parameter) -> bool | None:
        state = self.state
        if self.draft.intent == "change" and self._is_changed(parameter.key):
            # The running task may well have what this value depends on.
            unset = {k for k in parameter.depends_on if k in self.applicable and not state.get(k)}
            state = {key: tokens for key, tokens in state.items() if key not in unset}
        return parameter.when.holds(state)

    def _is_changed(self, key: str) -> bool:
        """Typed just now or, in a saved change, before."""
        held = self.opened.values.get(key, ABSENT)
        return self.edits.get(key, "") != "" or held != self.baseline.get(key, ABSENT)

    def _settle(self, parameter: Parameter, applies: bool | None) -> None:
        key = parameter.key
        before = value = self.opened.values.get(key, ABSENT)
        typed = self.edits.get(key, ABSENT)
        if typed is ABSENT and before is ABSENT and self._may_start(parameter):
            typed = first_case(parameter.start, self.state) or ABSENT
        finding = None
        if typed is not ABSENT:
            try:
                value = normalize_value(parameter, typed, before, self.state)
            except ParseError as error:
                value, finding = typed, Finding("error", error.problem.code, key, str(error))
            if value is not before and parameter.on_wire:
                self.changes[key] = value
        required = bool(applies and parameter.required.holds(self.state))
        if value is ABSENT or (not finding and is_blank(parameter, value, applies, required)):
            if required:
                finding = missing_finding(parameter, self.draft, self.state, self.changes)
            else:
                finding = unset_finding(parameter, value, self.draft, self.state)
        else:
            finding = finding or validate_value(parameter, value, self.state)
            if finding and finding.severity == "error":
                del self.state[key]  # unknown, so that what depends on it is not blamed too
            else:
                self.state[key] = value_type_of(parameter).tokens(parameter, value)
        if value is not ABSENT:
            (self.values if parameter.on_wire else self.check_only_values)[key] = value
        if finding:
            self.found[key] = finding

    def _may_start(self, parameter: Parameter) -> bool:
        """An opened document gains a starting value only through a choice that the user makes."""
        if not parameter.start:
            return False
        return self.draft.is_new or any(key in self.changes for key in parameter.depends_on)

    def _set_aside(self, parameter: Parameter) -> None:
        """A key that does not apply stays if it was opened, and is left out if it was typed."""
        key = parameter.key
        self.state[key] = NOTHING
        value = self.opened.values.get(key, ABSENT)
        typed = self.edits.get(key, ABSENT)
        if typed == "" and value is not ABSENT:
            self.changes[key] = ABSENT
        elif value is not ABSENT:
            self.values[key] = value
            self.found[key] = unknown_keys.not_applicable(self.format, parameter, value, self.state)
        brought = key not in self.draft.edits and parameter.choices
        if (
            not brought
            and typed not in (ABSENT, "", [])
            and typed != first_case(parameter.start, self.state)
        ):
            reason = why_not(self.format, parameter.when, self.state)
            message = f"Left out: it applies only when {reason}."
            self.left_out.append(Finding("warning", "left-out", key, message))

    def _advise(self) -> None:
        for key, parameter in self.applicable.items():
            if parameter.members:
                finding = presets.disagreement(self.format, parameter, self.state)
            elif parameter.advice and self.state.get(key):
                finding = advice_for(parameter, self.state)
            else:
                continue
            # A key gets one message, and a doubt about it must not hide an error.
            if finding and (
                key not in self.found or RANK[finding.severity] < RANK[self.found[key].severity]
            ):
                self.found[key] = finding
        for key, value in self.values.items():
            if isinstance(value, str) and key in self.applicable and holds_secret(value):
                self.found.setdefault(key, Finding("note", "holds-secret", key, HOLDS_SECRET))

    def _companions(self) -> Iterator[Finding]:
        """Keys that must come with others, and rows that repeat a key which has its own field."""
        for key in self.values:
            for needed, value in self.format.parameters[key].requires.items():
                if key in self.applicable and needed not in self.values:
                    message = f"{key} only works with this. Set it to {value}."
                    yield Finding(
                        "error", "missing", needed, message, (Fix(f"Use {value}", {needed: value}),)
                    )
        for field in self.format.unknown_key_fields:
            rows = self.check_only_values.get(field.key)
            for name in rows if isinstance(rows, dict) else ():
                if self.draft.edits.get(field.prefix + name, "") != "":
                    message = f"{shown(name)} is also set in a field of its own. Keep one."
                    yield Finding("error", "duplicate", field.key, message)

    def _route_gaps(self) -> list[Finding]:
        if self.draft.intent != "create" or self.route.complete:
            return []
        names = listed((fact.name for fact in self.route.missing), "and")
        message = f"A task to create needs a full route. Give its {names}."
        return [Finding("error", "incomplete-route", "", message)]

    def _edit_others(self) -> list[Finding]:
        """Apply edits to keys outside the catalog, and drop what the service added elsewhere."""
        for key in self.edits:
            if key not in self.format.parameters:
                self.changes[key] = unknown_keys.other_value(self.format, key, self.edits[key])
        if self.draft.intent != "create":
            return []
        dropped = unknown_keys.added_by_service(self.format, self.opened)
        self.changes.update(dict.fromkeys(dropped, ABSENT))
        message = "Left out: the service added this key to another task."
        return [Finding("note", "added-by-service", key, message) for key in dropped]


def implied_route(draft: Draft, values: Mapping[str, Json]) -> Route:
    """The draft's route, changed by any value that states a fact about it."""
    route = draft.route
    for key in draft.format.implying:
        parameter = draft.format.parameters[key]
        stated = token(draft.edits.get(key, values.get(key, ""))).strip().lower()
        for choice in parameter.choices:
            if choice.value.lower() == stated and parameter.when.holds(route.state) is not False:
                route = route.with_facts(choice.implies)
    return route
