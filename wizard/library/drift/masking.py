"""Masks the secrets of a report once more, since any program can send one."""

from wizard.core.catalog.model import Format, Json
from wizard.core.compare.difference import Difference
from wizard.core.drift_reports import Unread
from wizard.core.jsontext import as_text
from wizard.core.paths import ABSENT
from wizard.core.secrets import MASK, Answers, masked
from wizard.core.secrets.clues import with_clues_masked
from wizard.core.secrets.held_values import HeldValue, Walk, safe_key
from wizard.core.secrets.verdicts import Verdict, is_secret, judge
from wizard.core.task import Task

# Of a path, this many levels are asked whether they are a secret. No catalog goes deeper.
MAX_LEVELS = 6


def masked_difference(task: Task, difference: Difference) -> Difference:
    """Mask by the catalog, the guess, and the answers that were saved with `task`."""
    # The route has no form. As a key of the details, a fact is unknown, and so it is guessed at.
    fmt = task.product.forms.get(difference.document, task.product.details)
    key = safe_key(difference.key)
    sides = [difference.before, difference.after]
    if _is_inside_a_secret(fmt, key, task.answers):
        before, after = [side if side is ABSENT else MASK for side in sides]
    else:
        before, after = [_masked_value(fmt, key, side, task.answers) for side in sides]
    return Difference(difference.document, key, before, after)


def masked_unread(unread: Unread) -> Unread:
    return unread._replace(key=safe_key(unread.key), code=with_clues_masked(unread.code))


def _is_inside_a_secret(fmt: Format, key: str, answers: Answers) -> bool:
    """A leaf can be a part of a value, such as a line of a script that is said to be a secret."""
    parents = key.split("/")[:-1]
    for length in range(1, min(len(parents), MAX_LEVELS) + 1):
        path = "/".join(parents[:length])
        if masked(fmt, "any text", path, answers=answers) == MASK:
            return True
    return False


def _masked_value(fmt: Format, key: str, value: Json, answers: Answers) -> Json:
    def mask(held: HeldValue) -> Json:
        if is_secret(held, answers):
            return MASK
        # A save would ask about such a value. Here there is nobody to ask.
        if judge(held, answers).verdict is Verdict.IN_QUESTION:
            return with_clues_masked(as_text(held.value))
        return held.value

    if value is ABSENT:
        return ABSENT
    return Walk(fmt, mask, mask_names=True).value(key, value)
