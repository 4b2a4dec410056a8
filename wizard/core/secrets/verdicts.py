"""Says of one value whether it is a secret: by the catalog, by the user's answer, or by a guess."""

from enum import Enum, auto
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.jsontext import as_text
from wizard.core.secrets.answers import Answer, Answers
from wizard.core.secrets.clues import Clue, clues_in, is_more_than_an_address
from wizard.core.secrets.held_values import HeldValue, held_values
from wizard.core.stand_ins import STAND_IN, is_stand_in


class Verdict(Enum):
    ORDINARY = auto()
    REFERENCE = auto()  # a reference stands there already
    SECRET = auto()  # the catalog says so
    SAID_SECRET = auto()  # the user says so
    GUESSED = auto()  # a free value that looks like a secret, and is treated as one
    IN_QUESTION = auto()  # a plain value that looks like one, and stays as it is
    SAID_ORDINARY = auto()  # it looks like one, and the user says that it is none


class Judged(NamedTuple):
    held: HeldValue
    verdict: Verdict
    clues: tuple[Clue, ...] = ()
    fingerprint: str = ""  # of what looks like a secret, if anything does

    def answer(self, *, is_secret: bool) -> Answer:
        if is_secret:  # without the fingerprint, against which a password could be guessed
            return Answer(self.held.document, self.held.path, is_secret=True)
        return Answer(self.held.document, self.held.path, False, self.fingerprint)


def is_secret(held: HeldValue, answers: Answers) -> bool:
    """Return whether the value is not to be kept."""
    if held.secrecy == "plain" and not _is_said_secret(held, answers):
        return False  # whatever it looks like, which spares reading a long script
    return judge(held, answers).verdict in (Verdict.SECRET, Verdict.SAID_SECRET, Verdict.GUESSED)


def judge(held: HeldValue, answers: Answers) -> Judged:
    if held.is_reference:
        return Judged(held, Verdict.REFERENCE)
    if is_stand_in(held.value):
        return Judged(held, Verdict.ORDINARY)  # it has only a variable's name
    if held.secrecy == "secret":
        return Judged(held, Verdict.SECRET)

    text = as_text(held.value)
    clues = _clues(held, text)
    fingerprint = _fingerprint(held, text, clues)
    if _is_said_secret(held, answers):
        verdict = Verdict.SAID_SECRET
    elif not fingerprint:
        verdict = Verdict.ORDINARY
    elif Answer(held.document, held.path, False, fingerprint) in answers:
        verdict = Verdict.SAID_ORDINARY
    elif held.secrecy == "plain":
        verdict = Verdict.IN_QUESTION
    else:
        verdict = Verdict.GUESSED
    return Judged(held, verdict, clues, fingerprint)


def with_doubts_as_secrets(fmt: Format, documents: list[Json], answers: Answers) -> Answers:
    """Return `answers` with a yes to each open question, for where nobody can be asked.

    The whole value is then hidden. One line of a script may hold a key, and give no clue by itself.
    """
    more = set()
    for document in documents:
        for held in held_values(fmt, document):
            judged = judge(held, answers)
            if judged.verdict in (Verdict.IN_QUESTION, Verdict.REFERENCE):
                more.add(judged.answer(is_secret=True))
    return answers | more


def _is_said_secret(held: HeldValue, answers: Answers) -> bool:
    return bool(answers) and Answer(held.document, held.path, is_secret=True) in answers


def _clues(held: HeldValue, text: str) -> tuple[Clue, ...]:
    clues = tuple(clues_in(text))
    is_address = held.parameter is not None and held.parameter.syntax == "url"
    if not clues and is_address and is_more_than_an_address(STAND_IN.sub("0", text)):
        return (Clue(0, len(text)),)
    return clues


def _fingerprint(held: HeldValue, text: str, clues: tuple[Clue, ...]) -> str:
    """Only the clues count, so an answer outlasts an edit elsewhere in the value."""
    if not clues and not held.has_telling_name:
        return ""
    import hashlib  # noqa: PLC0415 - slow to import, for a command that reads a small file

    seen = {f"{clue.name}={text[clue.start : clue.end].strip()}" for clue in clues}
    # Under a telling name, any other text may be the real password. Another number hardly is.
    if held.has_telling_name and not text.strip().isdecimal():
        seen.add(text.strip())
    return hashlib.sha256(ascii(sorted(seen)).encode()).hexdigest()[:16]
