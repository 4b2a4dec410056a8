"""The Parameters form, made from the catalog. The engine judges it; Django and crispy draw it."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Field, Layout
from django import forms

from wizard.builder.controls import Context, Control, control_for
from wizard.builder.form_state import FormState
from wizard.builder.live import Note, notes_for
from wizard.core.catalog.model import Group, Parameter, first_case
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.reasons import why
from wizard.core.values import value_type_of

REQUIRED = Group(
    "required",
    "Required",
    "What every such task needs, and what follows from it.",
    open=True,
)


class ControlWidget(forms.Widget):
    def __init__(self, control: Control, context: Context) -> None:
        super().__init__()
        self.template_name = f"builder/controls/{control.template}.html"
        self.use_fieldset = control.grouped
        self.context = context

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> Context:
        return {**self.context, "key": name}


class CatalogField(forms.Field):
    def __init__(self, result: Evaluation, showing: FormState, key: str, note: Note | None) -> None:
        fmt, state = result.format, result.state
        self.parameter = parameter = fmt.parameters[key]
        self.note = note
        self.applies = key in result.applicable
        self.inferred = first_case(parameter.inferred, state)
        # Said as if every value were still open, so that it also fits a field that appears later.
        explained = result.route.complete and fmt is not fmt.product.details
        self.why = why(fmt, parameter.when, result.route.state) if explained else ""
        self.wire_keys = [fmt.parameters[k].name for k in parameter.members] or [
            key
        ] * parameter.on_wire
        self.default = parameter.default and value_type_of(parameter).describe(
            parameter, parameter.default
        )
        required = bool(parameter.required.holds(state))
        typed = showing.typed(parameter)
        control = control_for(parameter, typed)
        context = control.context(parameter, typed, state) | {
            "parameter": parameter,
            "required": required,
            "clearable": not (required and result.draft.is_new),
            "invalid": bool(note and note.severity == "error" and not note.missing),
        }
        widget = ControlWidget(control, context)
        super().__init__(required=required, label=parameter.label, widget=widget)


@dataclass
class Section:
    group: Group
    keys: list[str] = field(default_factory=list)
    open: bool = False


class SectionLayout(Div):  # type: ignore[misc]
    template = "builder/section.html"

    def __init__(self, section: Section) -> None:
        super().__init__(*(Field(key, template="builder/field.html") for key in section.keys))
        self.section = section


class ParametersForm(forms.Form):
    def __init__(self, result: Evaluation, only: Container[str] | None = None) -> None:
        super().__init__(use_required_attribute=False)
        showing, notes = FormState(result.draft), notes_for(result)
        sections = {group.id: Section(group) for group in (REQUIRED, *result.format.groups)}
        homes: dict[str, str] = {}
        for key, parameter in showing.parameters.items():
            self.fields[key] = each = CatalogField(result, showing, key, notes.get(key))
            each.applies &= only is None or key in only
            homes[key] = _home(result, parameter, homes, each.required)
            section = sections[homes[key]]
            section.keys.append(key)
            in_use = each.note or showing.typed(parameter) != ""
            section.open |= section.group.open or bool(each.applies and in_use)
        self.helper = FormHelper()
        self.helper.form_tag = self.helper.include_media = False
        self.helper.disable_csrf = True
        self.helper.layout = Layout(*(SectionLayout(s) for s in sections.values() if s.keys))


def _home(result: Evaluation, parameter: Parameter, homes: dict[str, str], required: bool) -> str:
    """Required fields come first, and a field that a choice reveals stays beside that choice."""
    if parameter.depends_on:
        return homes.get(result.format.field_key(parameter.depends_on[0]), parameter.group)
    return REQUIRED.id if required else parameter.group
