"""Presets: one choice on the page that stands for several keys on the wire."""

from wizard.core.catalog.conditions import State
from wizard.core.catalog.model import Choice, Format, Parameter
from wizard.core.findings import Finding, Fix
from wizard.core.quoting import listed


def fitting(preset: Parameter, state: State) -> list[Choice]:
    """The choices that agree with every one of the preset's keys that is set."""
    return [
        choice
        for choice in preset.choices
        if all(value in (state.get(key) or (value,)) for key, value in choice.sets.items())
    ]


def chosen(preset: Parameter, state: State) -> Choice | None:
    whole = all(state.get(key) for key in preset.members)
    return next(iter(fitting(preset, state)), None) if whole else None


def disagreement(fmt: Format, preset: Parameter, state: State) -> Finding | None:
    """A finding if the preset's keys are not all unset and not all of one choice."""
    members = preset.members
    present = [key for key in members if state.get(key)]
    if not present or any(key not in state for key in members) or chosen(preset, state):
        return None
    candidates = fitting(preset, state)
    fixes = tuple(Fix(f"Use “{c.label}”", {preset.key: c.value}) for c in candidates)
    if candidates and preset.partial:
        absent = listed((fmt.parameters[k].name for k in members if k not in present), "and")
        message = f"{preset.label}: these keys work together. Also set {absent}."
        return Finding(preset.partial, "incomplete", present[0], message, fixes)
    if not candidates and preset.mixed:
        names = listed((fmt.parameters[key].name for key in members), "and")
        allowed = listed("/".join(choice.sets.values()) for choice in preset.choices)
        message = f"{preset.label}: {names} work together, as {allowed}."
        return Finding(preset.mixed, "contradiction", present[0], message)
    return None
