"""Expands words as bash does, as far as that needs no program to be run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from wizard.sources.shell import outputs, parameters, slips
from wizard.sources.shell.escapes import unescaped
from wizard.sources.shell.expanded import Expanded, concatenated, unknown
from wizard.sources.shell.splitting import BETWEEN_ITEMS, Segment, arguments_from
from wizard.sources.shell.syntax import Computed, Literally, Parameter, Part, Substitution, Word
from wizard.sources.shell.trace import Trace
from wizard.sources.shell.variables import Binding, Items
from wizard.sources.values import Unresolved, made_at

T = TypeVar("T")

# Past this depth a variable is worked out by itself first, so that a chain of any length fits
# on Python's stack.
DEFERRING_DEPTH = 12


class DeferredError(Exception):
    def __init__(self, binding: Binding) -> None:
        self.binding = binding


class Expander:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.script = trace.script
        self.variables = trace.variables
        self.depth = 0
        self._items: dict[Binding, Items | None] = {}
        # One object for all uses of a variable's value, so that they share a stand-in.
        self._unresolved: dict[tuple[Binding | None, str], Unresolved] = {}
        self._literals: dict[Literally, Expanded] = {}

    def arguments(self, words: list[Word], moment: int) -> Items:
        """Return the arguments that a command gets for these words."""
        return [each for word in words for each in self.arguments_of(word, moment)]

    def arguments_of(self, word: Word, moment: int) -> Items:
        return self._guarded(lambda: self._arguments_of(word, moment))

    def text_of(self, word: Word, moment: int) -> Expanded:
        """Return the word as one text, as in an assignment."""
        return self._guarded(lambda: self._text_of(word, moment))

    def items_of(self, binding: Binding) -> Items | None:
        """Return what a variable holds, or None if that is only known at run time."""
        if binding.compute is None:
            return None
        if binding not in self._items:
            if self.depth > DEFERRING_DEPTH:
                raise DeferredError(binding)
            compute = binding.compute
            self._items[binding] = self._guarded(lambda: compute(self))
        return self._items[binding]

    def items_at(self, name: str, moment: int) -> Items | None:
        binding = self.variables.binding(name, moment)
        return self.items_of(binding) if binding else None

    def shared(self, binding: Binding | None, unresolved: Unresolved) -> Unresolved:
        """Return the value that already stands for this variable, if there is one."""
        if unresolved.variable:
            return unresolved
        return self._unresolved.setdefault((binding, unresolved.name), unresolved)

    def segments(self, word: Word, moment: int, *, stands_alone: bool = False) -> list[Segment]:
        """Return the word's parts, each expanded, before they are split at spaces."""
        segments = []
        with self.deeper():
            for part in word.parts:
                self.script.spend()
                segments += self._segments_of(part, moment, stands_alone and len(word.parts) == 1)
        return segments

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.script.spend()
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def _guarded(self, work: Callable[[], T]) -> T:
        """Return what `work` gives. The outermost call also works out what is deferred."""
        if self.depth > 0:
            with self.deeper():
                return work()
        deferred: list[Binding] = []
        while True:
            try:
                with self.deeper():
                    if not deferred:
                        return work()
                    self.items_of(deferred[-1])
                    deferred.pop()
            except DeferredError as error:
                deferred.append(error.binding)

    def _arguments_of(self, word: Word, moment: int) -> Items:
        if spoilt := slips.spoilt_word(self.script, word, is_argument=True):
            return [spoilt]
        arguments = arguments_from(self, self.segments(word, moment, stands_alone=True), moment)
        if arguments:
            arguments[0] = arguments[0].with_findings(slips.doubts_about(self.trace, word))
        return arguments

    def _text_of(self, word: Word, moment: int) -> Expanded:
        if spoilt := slips.spoilt_word(self.script, word, is_argument=False):
            return spoilt
        spot = self.script.spot(word.start)
        space = Expanded(made_at(" ", spot))
        segments = self.segments(word, moment)
        parts = [space if each is BETWEEN_ITEMS else each.expanded for each in segments]
        text = replace(concatenated(self.script, parts, spot), is_many=False, only_if=None)
        return text.with_findings(slips.doubts_about(self.trace, word))

    def _segments_of(self, part: Part, moment: int, stands_alone: bool) -> list[Segment]:
        spot = self.script.spot(part.start)
        match part:
            case Literally():
                if part not in self._literals:
                    self._literals[part] = Expanded(unescaped(self.script, part))
                return [Segment(self._literals[part], spot, is_split=part.quoting == "operand")]
            case Parameter():
                return parameters.segments(self, part, moment, stands_alone=stands_alone)
            case Substitution():
                is_split = not part.is_quoted and part.opening in ("$(", "`")
                return [Segment(outputs.substituted(self, part, moment), spot, is_split)]
            case Computed():
                return [Segment(unknown(part.name, spot), spot, is_split=False)]
