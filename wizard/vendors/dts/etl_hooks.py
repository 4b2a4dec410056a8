"""Leads to the `etl` package, which is loaded only for a task that has a script."""

from collections.abc import Sequence

from wizard.core.catalog.model import Parameter
from wizard.core.findings import Finding
from wizard.core.stand_ins import is_unresolved
from wizard.core.task_evaluation import TaskEvaluation
from wizard.core.values import value_type_of

SCRIPT = "etlOperatorSetting"


def check_script(evaluation: TaskEvaluation) -> list[Finding]:
    script = _script_of(evaluation)
    if not script:
        return []
    from wizard.vendors.dts.etl.findings import script_findings  # noqa: PLC0415

    return script_findings(evaluation, script)


def rewrite_script(parameter: Parameter, text: str, instruction: Sequence[str]) -> str:
    if parameter.key != SCRIPT:
        return text
    from wizard.vendors.dts.etl.rewriting import rewritten  # noqa: PLC0415

    return rewritten(text, instruction, parameter.recipes)


def _script_of(evaluation: TaskEvaluation) -> str:
    """Return the script that the task runs, or "" if it runs none that can be read."""
    reserve = evaluation.results.get("reserve")
    if reserve is None:
        if "db-list" not in evaluation.results:
            return ""
        # The live check of the objects. Reserve is evaluated only if it has a script.
        draft = evaluation.task.draft(evaluation.task.product.formats["reserve"])
        if SCRIPT not in draft.edits and SCRIPT not in (draft.opened or {}):
            return ""
        reserve = evaluation.of(draft.format)
    script = reserve.values.get(SCRIPT)
    if SCRIPT not in reserve.applicable or not isinstance(script, str):
        return ""
    if is_unresolved(script):  # that part may bring brackets, quotes or whole statements
        return ""
    parameter = reserve.applicable[SCRIPT]
    if value_type_of(parameter).why_too_large(parameter, script):
        return ""
    return script
