"""Takes any secret out of what a command reports. The command should have done so already."""

from dataclasses import replace

from wizard.core.catalog.model import Format, Json
from wizard.core.jsontext import as_text, compact
from wizard.core.paths import ABSENT, unescaped
from wizard.core.quoting import shortened
from wizard.core.run_records import ChangedValue, StepRecord
from wizard.core.secrets import REFERENCE, reference_name, variable_name
from wizard.core.secrets.clues import with_clues_masked
from wizard.core.secrets.held_values import HeldValue, Walk, safe_key
from wizard.core.secrets.verdicts import Judged, Verdict, judge
from wizard.core.task import PREVIOUS
from wizard.library.models import Revision
from wizard.library.runs.limits import MAX_WORD_LENGTH

SECRETS = (Verdict.SECRET, Verdict.SAID_SECRET, Verdict.GUESSED)


def step_to_keep(step: StepRecord, revision: Revision) -> StepRecord:
    """Return the step with a reference in place of each secret. All else stays as it is."""
    return replace(
        step,
        changes=tuple(_change_to_keep(change, revision) for change in step.changes),
        request_id=word_to_keep(step.request_id),
        code=word_to_keep(step.code),
    )


def word_to_keep(word: str) -> str:
    """Return a code or an ID as one printable line. An odd one must not lose an outcome."""
    printable = shortened(with_clues_masked(word), MAX_WORD_LENGTH)
    return shortened(printable, MAX_WORD_LENGTH)  # escapes make it longer


def _change_to_keep(change: ChangedValue, revision: Revision) -> ChangedValue:
    fmt = revision.task.product.formats[change.document]
    return change._replace(
        # The names in a list of objects are plain: no guess changes them.
        key=change.key if fmt.whole else safe_key(change.key),
        earlier=_value_to_keep(fmt, change.key, change.earlier, revision, prefix=PREVIOUS),
        value=_value_to_keep(fmt, change.key, change.value, revision, prefix=""),
    )


def _value_to_keep(fmt: Format, key: str, value: Json, revision: Revision, *, prefix: str) -> Json:
    if value is ABSENT:
        return value

    def kept(held: HeldValue) -> Json:
        if _is_unfit(judge(held, revision.task.answers), revision):
            return {REFERENCE: prefix + variable_name(held.path)}
        return held.value

    if fmt.whole:
        return Walk(fmt, kept).value(key, value)

    # The verdict can be on what holds the value, such as an object that is called `credentials`.
    # So the value is judged in its place in the document, and then taken out again.
    top, *levels = key.split("/")
    names = [unescaped(level) for level in levels]
    for name in reversed(names):
        value = {name: value}
    value = Walk(fmt, kept, mask_names=True).value(top, value)
    for _ in names:
        if reference_name(value):
            break
        [value] = value.values()
    return value


def _is_unfit(judged: Judged, revision: Revision) -> bool:
    if judged.verdict is not Verdict.IN_QUESTION:
        return judged.verdict in SECRETS
    # Nobody is there to ask. But whatever the revision holds was asked about when it was saved.
    text = as_text(judged.held.value)
    doubtful = [text[clue.start : clue.end] for clue in judged.clues]
    if isinstance(judged.held.value, str):
        doubtful = [compact(each)[1:-1] for each in doubtful]  # as JSON spells them
    return any(each not in revision.stored for each in set(doubtful))
