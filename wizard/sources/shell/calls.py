"""Finds the commands that call a sought action, and makes a block of each."""

from collections.abc import Iterator
from itertools import islice, pairwise

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.sizes import refuse_many_tasks
from wizard.sources.blocks import Block, Found
from wizard.sources.shell import slips
from wizard.sources.shell.expanded import Expanded
from wizard.sources.shell.expansion import Expander
from wizard.sources.shell.options import OPTION, Options
from wizard.sources.shell.signs import Signs
from wizard.sources.shell.syntax import Command
from wizard.sources.shell.trace import Run, Trace
from wizard.sources.shell.variables import Items

# The program, its product and the action are among this many first arguments.
LOOKED_AT = 24
MAX_FINDINGS = 20  # for one command, and about the file
# These run a text as a command, or run it somewhere else.
RUNNERS = ("bash", "docker", "eval", "kubectl", "sh", "ssh", "su", "watch", "xargs", "zsh")
PRINTERS = ("echo", "printf")
NOT_FOLLOWED = Message(
    "This seems to call {program} {product} in a way that the wizard cannot follow, so the call "
    "is not checked."
)


class CallFinder:
    def __init__(self, trace: Trace, signs: Signs) -> None:
        self.trace = trace
        self.script = trace.script
        self.signs = signs
        # A new one, since the end of a loop can make unknown what seemed known inside it.
        self.expander = Expander(trace)
        self._blocks: list[Block] = []
        self._seen: dict[int, list[list[str]]] = {}  # by a command's offset: its arguments
        self._not_followed: set[int] = set()  # offsets

    def found(self, skipped: list[tuple[int, int]]) -> Found:
        """Return the blocks. `skipped` are the stretches of the script that were not parsed."""
        for run in self.trace.runs:
            self._look_at(run)
        for start, end in skipped:
            if self._names_action(start, end):
                self._not_followed.add(start)
        text = NOT_FOLLOWED.with_arguments(program=self.signs.program, product=self.signs.product)
        note = Finding("note", "not-checked", "", text)
        offsets = sorted(self._not_followed)[:MAX_FINDINGS]
        blocks = sorted(self._blocks, key=lambda block: block.spot.offset)
        return Found(blocks, tuple(self.script.spot(offset).finding(note) for offset in offsets))

    def _look_at(self, run: Run) -> None:
        name = run.command.words[0].plain
        if name and not self.signs.may_start_program(name):
            if name not in PRINTERS and self._hands_on_a_call(run, name):
                self._not_followed.add(run.command.start)
            return
        head = self._head(run)
        start = self._program_in(head)
        if start is None:
            if any(self._hands_on_a_call(run, each.text) for each in head[:4]):
                self._not_followed.add(run.command.start)
            return
        product = self._product_in(head, start + 1)
        action = self._next_positional(head, product + 1) if product is not None else None
        if product is None or action is None or not head[action].string.is_known:
            if self._may_be_a_task(run, head[start:], is_product_known=product is not None):
                self._not_followed.add(run.command.start)
        elif head[action].text in self.signs.actions:
            arguments = self.expander.arguments(run.command.words, run.moment)
            kept = arguments[start + 1 : product] + arguments[product + 1 : action]
            self._add(run, head[action], kept + arguments[action + 1 :])

    def _head(self, run: Run) -> Items:
        """Return the first arguments. Those after an action are left, as they may cost much."""
        head: Items = []
        for argument in islice(self._arguments(run), LOOKED_AT):
            head.append(argument)
            if len(head) > 2 and head[-2].text == self.signs.product and argument.text.isalpha():
                break
        return head

    def _arguments(self, run: Run) -> Iterator[Expanded]:
        for word in run.command.words:
            yield from self.expander.arguments_of(word, run.moment)

    def _program_in(self, head: Items) -> int | None:
        """Return the index of the program, after `sudo -u name`, `env A=b` and the like."""
        for index, argument in enumerate(head):
            following = head[index + 1].text if index + 1 < len(head) else ""
            if self.signs.is_program(argument.text):
                return index
            if argument.text in (*PRINTERS, *RUNNERS):
                return None
            is_unknown = not argument.string.is_known
            if is_unknown and (following == self.signs.product or following.startswith("--")):
                return index
            if index == 0 and not is_unknown and not self.signs.is_launcher(argument.text):
                return None
        return None

    def _product_in(self, head: Items, start: int) -> int | None:
        for index in range(start, len(head)):
            argument = head[index]
            before = head[index - 1].text
            following = head[index + 1].text if index + 1 < len(head) else ""
            is_a_value = OPTION.fullmatch(before) and following not in self.signs.actions
            if argument.text.lower() == self.signs.product and not is_a_value:
                return index
            is_positional = not OPTION.match(argument.text) and not OPTION.fullmatch(before)
            if is_positional and argument.string.is_known:
                return None  # another product, or `help`
        return None

    def _next_positional(self, head: Items, start: int) -> int | None:
        for index in range(start, len(head)):
            text = head[index].text
            if text in self.signs.actions:
                return index
            if not OPTION.match(text) and not OPTION.fullmatch(head[index - 1].text):
                return index
        return None

    def _may_be_a_task(self, run: Run, head: Items, *, is_product_known: bool) -> bool:
        """Return whether a call with an unknown product or action shows signs of being sought."""
        is_first_unknown = len(head) < 2 or not head[1].string.is_known
        if not is_product_known and not is_first_unknown:
            return False
        is_of_program = is_product_known or self.signs.is_program(head[0].text)
        if is_of_program and any(self.signs.is_document(word.plain) for word in run.command.words):
            return True
        if any(argument.text in self.signs.actions for argument in head):
            return True
        # The action may be in a variable or an array that is set in a branch.
        has_unknown = any(not argument.string.is_known for argument in head[1:3])
        return is_of_program and has_unknown and self._has_loose_action()

    def _has_loose_action(self) -> bool:
        return not self._blocks and self._names_action(0, len(self.script.text))

    def _hands_on_a_call(self, run: Run, name: str) -> bool:
        """Return whether another program, or a function from another file, is given a call."""
        command = run.command
        words = [word.plain for word in command.words]
        self.script.spend(len(words) // 10)
        for word, following in pairwise(words):
            if word in self.signs.actions and following.startswith("--"):
                return True
        if name not in RUNNERS:
            return False
        stretches = [(command.start, command.end)]
        stretches += [(each.word.start, each.word.end) for each in command.redirects]
        if any(self._names_action(start, end) for start, end in stretches):
            return True
        texts = [argument.text for argument in islice(self._arguments(run), LOOKED_AT)]
        self.script.spend_on_text(sum(map(len, texts)) * 4)
        return any(action in text for text in texts for action in self.signs.actions)

    def _names_action(self, start: int, end: int) -> bool:
        self.script.spend_on_text(end - start)
        return self.signs.names_action(start, end)

    def _add(self, run: Run, action: Expanded, arguments: Items) -> None:
        texts = [action.text, *(argument.text for argument in arguments)]
        if "--help" in texts or texts[1:] == ["help"]:
            return
        commands = [*run.callers, run.command]
        command = self._written_in(commands, action)
        options = Options(self.expander, run, arguments)
        texts += [getattr(member.value, "text", "") for member in options.members.values()]
        earlier = self._seen.setdefault(command.start, [])
        if texts in earlier:
            return
        cuts = [cut for each in commands for cut in each.cuts][:MAX_FINDINGS]
        findings = [slips.cut_command(self.script, cut) for cut in cuts] + options.findings
        spot = self.script.spot(command.start)
        block = Block(
            container="shell",
            kind=self.signs.actions[action.text],
            name="",
            arguments=options.as_map(spot),
            spot=spot,
            comments=self.script.comments_above(command.start),
            findings=tuple(dict.fromkeys(findings[:MAX_FINDINGS])),
            is_variant=bool(earlier),
        )
        earlier.append(texts)
        self._blocks.append(block)
        refuse_many_tasks(len(self._blocks))

    def _written_in(self, commands: list[Command], action: Expanded) -> Command:
        """Return the command that names the action, which is the one that a reader looks for."""
        for command in commands:
            if self.script.holds(command.start, command.end, action.string.spot):
                return command
        return commands[-1]
