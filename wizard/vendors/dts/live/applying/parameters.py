"""The step that sets Parameters."""

from dataclasses import dataclass

from wizard.core.catalog.conditions import token
from wizard.core.catalog.model import Json
from wizard.core.documents.flatten import flattened, scope_of
from wizard.core.documents.unknown_keys import bare_if_possible
from wizard.core.messages import Message, Text
from wizard.core.paths import ABSENT, escaped
from wizard.core.quoting import shown
from wizard.vendors.dts import terms
from wizard.vendors.dts.live.applying.step import Look
from wizard.vendors.dts.live.applying.task_states import why_not_running
from wizard.vendors.dts.live.applying.values import Values, ValueStep, key_name
from wizard.vendors.dts.live.cloud import Reply
from wizard.vendors.dts.live.reading import LiveTask
from wizard.vendors.dts.running_phase import FULL, INCREMENTAL, PHASE_OF_KEY, phase_in

PHASE_NAMES = {FULL: Message("full phase"), INCREMENTAL: Message("incremental phase")}


@dataclass(frozen=True, kw_only=True)
class ParametersStep(ValueStep):
    def values_in(self, live: LiveTask) -> Values:
        return flattened(self.call.format, live.opened.task.running.get(self.call.format.id))

    def default_in(self, live: LiveTask, key: str) -> Json:
        """The task tells its own default, which may not be the documented one."""
        default = _rows_of(live).get(key, {}).get("DefaultValue")
        return ABSENT if default is None else bare_if_possible(token(default))

    def add_own_findings(self, live: LiveTask, look: Look) -> None:
        look.refusals += why_not_running(live)
        look.refusals += _why_module_is_idle(live, {scope_of(key) for key in self.sent})
        rows = _rows_of(live)
        for key, value in self.sent.items():
            if key in rows:
                _add_terms(key, value, rows[key], look)
            else:
                look.refusals.append(_not_listed(live, key))


def _rows_of(live: LiveTask) -> dict[str, Reply]:
    """Return the rows that have a running value. Without one, there would be no undo."""
    rows = {}
    for row in live.parameters:
        if row.get("RunningValue") is not None:
            rows[f"{escaped(str(row.get('Module')))}/{escaped(str(row.get('Name')))}"] = row
    return rows


def _add_terms(key: str, value: Json, row: Reply, look: Look) -> None:
    """Only a clear no is a refusal, since the vendor does not publish how these are spelt."""
    modifiable, force_restart, valid = (
        token(row.get(name, "")).strip() for name in ("Modifiable", "ForceRestart", "CheckingCode")
    )
    name = key_name(key)
    if modifiable.lower() in terms.NO:
        look.refusals.append(Message("The task lists {key} as not modifiable.", key=name))
    is_allowed = terms.allows(valid, value)
    if is_allowed is False:
        text = Message(
            "The task does not allow {value} for {key}. Its valid values are {valid}.",
            value=shown(value),
            key=name,
            valid=shown(valid),
        )
        look.refusals.append(text)
    if is_allowed is None and valid:
        text = Message(
            "Check {key} yourself: the task gives its valid values as {valid}.",
            key=name,
            valid=shown(valid),
        )
        look.notes.append(text)
    module = key_name(scope_of(key))
    if force_restart.lower() in terms.YES:
        look.restarts.append(Message("module {module}, for {key}", module=module, key=name))
    elif force_restart.lower() not in terms.NO:
        text = Message("perhaps module {module}, for {key}", module=module, key=name)
        look.restarts.append(text)


def _not_listed(live: LiveTask, key: str) -> Text:
    if live.detail.get("SubDistributedJob"):
        return Message(
            "The task does not list {key}. It is distributed, and Parameters are set on its "
            "subtasks.",
            key=key_name(key),
        )
    return Message(
        "The task does not list {key}, and DTS changes only what it lists.", key=key_name(key)
    )


def _why_module_is_idle(live: LiveTask, modules: set[str]) -> list[Text]:
    running = phase_in(live.state)
    if running not in PHASE_NAMES:
        return []  # its state does not tell, so DTS is the judge
    idle = sorted(module for module in modules if PHASE_OF_KEY.get(module, running) != running)
    return [
        Message(
            "The task is in its {phase}, and DTS changes the Parameters of module {module} only "
            "while that runs.",
            phase=PHASE_NAMES[running],
            module=module,
        )
        for module in idle
    ]
