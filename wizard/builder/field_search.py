"""What the filter box finds a field by, beyond what it shows, and the fields of the other tabs."""

from typing import NamedTuple

from wizard.builder.form_state import FormState
from wizard.builder.links import address, tab_title
from wizard.core.catalog.model import Format, Parameter
from wizard.core.jsontext import compact
from wizard.core.messages import CatalogText, Text
from wizard.core.task_evaluation import TaskEvaluation


class OtherTab(NamedTuple):
    title: Text
    url: str
    fields: str  # JSON: the label of each field, with the text and the symptoms that find it


def symptom_words(parameter: Parameter) -> str:
    return " ".join(str(CatalogText(words)) for words in parameter.symptoms)


def other_tabs(evaluation: TaskEvaluation, shown: Format) -> list[OtherTab]:
    tabs = []
    for fmt in evaluation.task.product.formats.values():
        has_a_tab = not fmt.optional_tab or fmt in evaluation.task.formats
        if fmt is shown or fmt.whole or not has_a_tab:
            continue
        fields = [_searched(parameter) for parameter in _own_fields(evaluation, fmt)]
        tabs.append(
            OtherTab(tab_title(fmt), address("edit", evaluation.route, fmt), compact(fields))
        )
    return tabs


def _own_fields(evaluation: TaskEvaluation, fmt: Format) -> list[Parameter]:
    """Return the fields that a tab shows, without those that only repeat another tab's."""
    carried = {other.carried_in for other in fmt.product.formats.values()}
    result = evaluation.of(fmt)
    parameters = FormState(result.draft).parameters
    return [
        parameter
        for key, parameter in parameters.items()
        if key in result.applicable and key.partition("/")[0] not in carried
    ]


def _searched(parameter: Parameter) -> list[str]:
    label = str(CatalogText(parameter.label))
    texts = [parameter.key, label, str(CatalogText(parameter.help))]
    return [label, " ".join(texts), symptom_words(parameter)]
