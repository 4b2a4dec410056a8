"""The words by which a script shows that it may hold what is sought."""

import re
from functools import cache

from wizard.sources.languages import Sought, folded

BEFORE_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
# How a fragment starts, after its comments.
FRAGMENT_START = re.compile(
    r"(?:\s++|#[^\n]*+|```\w*+)*+(?:(?P<option>--\w)|(?:export |readonly )?\w++=)"
)
# These run the command that follows them, with its arguments as they are.
LAUNCHERS = (
    *("command", "doas", "env", "exec", "nice", "nohup", "stdbuf", "sudo", "time", "timeout"),
    *("docker", "kubectl", "podman"),
)


@cache
def spellings(actions: tuple[str, ...]) -> dict[str, str]:
    """Return each action by both of the ways to write it: `DoThis` and `do-this`."""
    dashed = {BEFORE_CAPITAL.sub("-", action).lower(): action for action in actions}
    return {action: action for action in actions} | dashed


class Signs:
    def __init__(self, text: str, sought: Sought) -> None:
        self.text = text
        self.program, self.product = sought.command
        self.actions = spellings(sought.actions)
        self._documents = {folded(name) for name in sought.fragment_names}

    def may_hold_call(self) -> bool:
        """Return whether the text names an action, or what a call with an unknown one needs."""
        if self.names_action(0, len(self.text)):
            return True
        return f"{self.program} {self.product}" in self.text and self._names_document()

    def may_be_fragment(self) -> bool:
        return FRAGMENT_START.match(self.text) is not None and self._names_document()

    def starts_with_option(self) -> bool:
        start = FRAGMENT_START.match(self.text)
        return start is not None and start["option"] is not None

    def are_between(self, start: int, end: int) -> bool:
        """Return whether that stretch names an action, or the program and its product."""
        if self.names_action(start, end):
            return True
        return all(self.text.find(word, start, end) >= 0 for word in (self.program, self.product))

    def names_action(self, start: int, end: int) -> bool:
        return any(self.text.find(action, start, end) >= 0 for action in self.actions)

    def is_document(self, name: str) -> bool:
        return folded(name) in self._documents

    def is_program(self, word: str) -> bool:
        return word.rpartition("/")[2].removesuffix(".exe") == self.program

    def is_launcher(self, word: str) -> bool:
        return word.rpartition("/")[2] in LAUNCHERS

    def may_start_program(self, word: str) -> bool:
        return self.is_program(word) or self.is_launcher(word)

    def _names_document(self) -> bool:
        """Return whether the name of a document stands anywhere in the text."""
        text = folded(self.text)
        return any(name in text for name in self._documents)
