"""The commands that change variables, the working folder or files."""

import re
from collections.abc import Callable

from wizard.sources.shell import outputs, paths
from wizard.sources.shell.command_parser import DECLARING
from wizard.sources.shell.expanded import concatenated, unknown_items
from wizard.sources.shell.expansion import Expander
from wizard.sources.shell.limits import ITEMS_IN_STEP
from wizard.sources.shell.splitting import WHITESPACE
from wizard.sources.shell.syntax import Assignment, Command, Literally, Parameter, Word
from wizard.sources.shell.trace import Printed, Run
from wizard.sources.shell.variables import ANY_VARIABLE, ARGUMENTS, FOLDER, Items

NAME = re.compile(r"""["']?([A-Za-z_]\w*+)""", re.ASCII)
# With one of these, `declare` makes a variable that does not hold what is assigned to it.
CONVERTING_FLAGS = set("Ailnu")
# These may write any file that they name.
FILE_WRITERS = ("cp", "curl", "install", "ln", "mv", "perl", "sed", "sponge", "tee", "wget", "yq")
EDITING_IN_PLACE = ("-i", "-pi", "--in-place")


class Assigner:
    def __init__(self, expander: Expander) -> None:
        self.expander = expander
        self.script = expander.script
        self.variables = expander.variables
        # For each function that is running: its local variables, and when each became one.
        self.locals: list[dict[str, int]] = []
        self._converting: set[str] = set()
        self._references: set[str] = set()
        self._builtins: dict[str, Callable[[Run], None]] = {
            **dict.fromkeys(DECLARING, self._declare),
            **dict.fromkeys(("source", ".", "eval"), self._forget_all),
            **dict.fromkeys(("getopts", "let", "mapfile", "readarray"), self._forget_named),
            **dict.fromkeys(("cd", "pushd", "popd"), self._change_folder),
            "read": self._read,
            "set": self._set,
            "shift": self._shift,
            "unset": self._unset,
        }

    def run_builtin(self, name: str, run: Run) -> bool:
        """Follow a command that is only there to change something. Return whether it is one."""
        words = run.command.words
        if name == "printf" and len(words) > 2 and words[1].plain == "-v":
            self._print_to_variable(run)
        elif name in self._builtins:
            self._builtins[name](run)
        else:
            return False
        return True

    def assign(self, assignment: Assignment, moment: int) -> None:
        """Set a variable. Its value is expanded as at `moment`."""
        name = assignment.name
        value = assignment.value
        spot = self.script.spot(assignment.start)
        before = self.variables.now

        def compute(expander: Expander) -> Items | None:
            earlier = expander.items_at(name, before) if assignment.appends else []
            if isinstance(value, list):
                if earlier is None:
                    earlier = [unknown_items(f"${name}", spot)]
                self.script.spend(len(earlier) // ITEMS_IN_STEP)
                return earlier + expander.arguments(value, moment)
            if value is None or earlier is None or len(earlier) > 1:
                return None
            return [concatenated(self.script, [*earlier, expander.text_of(value, moment)], spot)]

        if name in self._references:
            self.variables.forget(ANY_VARIABLE)
        elif name in self._converting or self._has_indexes(value):
            self.variables.forget(name)
        else:
            only_adds_items = assignment.appends and isinstance(value, list)
            self.variables.set(name, compute, only_adds_items=only_adds_items)

    def assign_default(self, parameter: Parameter, moment: int) -> None:
        """Follow `${NAME:=default}`."""
        word = Word(parameter.start, parameter.start, [parameter])
        self.variables.set(parameter.name, lambda expander: [expander.text_of(word, moment)])

    def blur(self, names: list[str], moment: int) -> None:
        """Make variables unknown that may or may not have changed since `moment`."""
        for name in names:
            if self.variables.only_gained_items(name, moment):
                self._add_unknown_items(name, moment)
            else:
                self.variables.forget(name)

    def write_files(self, command: Command, printed: Printed, moment: int) -> None:
        """Keep what a redirect writes, since the repository's file of that name is then stale."""
        spot = self.script.spot(command.start)
        for redirect in command.redirects:
            if redirect.is_output and redirect.operator != ">&":
                name = self._file_named(redirect.word, moment)
                if redirect.operator in (">", ">|"):
                    self.variables.set(name, lambda each: [outputs.output_of(each, printed, spot)])
                else:
                    self.variables.forget(name)

    def forget_files(self, name: str, run: Run) -> None:
        words = run.command.words[1:]
        if name not in FILE_WRITERS:
            return
        is_in_place = any(word.plain.startswith(EDITING_IN_PLACE) for word in words)
        if name in ("perl", "sed", "yq") and not is_in_place:
            return
        for word in words[-1:] if name in ("cp", "install", "ln") else words:
            self.variables.forget(self._file_named(word, run.moment))

    def _file_named(self, word: Word, moment: int) -> str:
        return paths.name_as_variable(self.expander, self.expander.text_of(word, moment), moment)

    def _has_indexes(self, value: Word | list[Word] | None) -> bool:
        if not isinstance(value, list):
            return False
        self.script.spend(len(value) // ITEMS_IN_STEP)
        return any(self.script.text[word.start] == "[" for word in value)

    def _add_unknown_items(self, name: str, moment: int) -> None:
        def compute(expander: Expander) -> Items | None:
            items = expander.items_at(name, moment)
            if not items:
                return None
            self.script.spend(len(items) // ITEMS_IN_STEP)
            return [*items, unknown_items(f"${name}", items[0].string.spot)]

        self.variables.set(name, compute, only_adds_items=True)

    def _declare(self, run: Run) -> None:
        builtin, *words = run.command.words
        flags = set("".join(word.plain for word in words if word.plain.startswith("-")))
        if flags & set("fFp"):
            return
        bare_names = [word.plain for word in words if word.plain.isidentifier()]
        names = bare_names + [assignment.name for assignment in run.command.declared]
        if builtin.plain != "export" and flags & CONVERTING_FLAGS:
            self._converting.update(names)
        if self.locals and builtin.plain not in ("export", "readonly") and "g" not in flags:
            for name in names:
                if name not in self.locals[-1]:
                    self.locals[-1][name] = self.variables.now
                    self.variables.set(name, lambda expander: [])
        for assignment in run.command.declared:
            self.assign(assignment, run.moment)
        if builtin.plain != "export" and "n" in flags:
            self._references.update(names)
        if builtin.plain == "readonly" or "r" in flags:
            for name in names:
                self.variables.make_readonly(name)
        self._forget([word for word in words if not word.plain])

    def _forget_all(self, run: Run) -> None:
        self.variables.forget(ANY_VARIABLE)

    def _forget_named(self, run: Run) -> None:
        self._forget([word for word in run.command.words[1:] if word.plain[:1] != "-"])
        for assignment in run.command.declared:
            self.variables.forget(assignment.name)

    def _forget(self, words: list[Word]) -> None:
        """Make the variables unknown that these words name."""
        for word in words:
            if name := NAME.match(self.script.text, word.start, word.end):
                self.variables.forget(name[1])
            elif not isinstance(word.parts[0], Literally):
                self.variables.forget(ANY_VARIABLE)

    def _read(self, run: Run) -> None:
        words = run.command.words[1:]
        written = [self.script.text[word.start : word.end] for word in words[:4]]
        flags = "".join(written[:-1]).replace('""', "''").replace("$'\\0'", "''")
        takes_all = flags.replace("-", "") in ("rd''", "d''r", "d''") and len(words) <= 4
        if not takes_all or not words[-1].plain.isidentifier():
            # The word after -p is a prompt, and that after -d, -n, -t or -u is no name either.
            befores = [word.plain for word in run.command.words]
            pairs = zip(befores, words, strict=False)
            self._forget([word for before, word in pairs if not _takes_a_value(before)])
            return
        keeps_spaces = any(each.name == "IFS" for each in run.command.assignments)

        def compute(expander: Expander) -> Items | None:
            given = outputs.input_of(expander, run)
            if given is None or ("r" not in flags and "\\" in given.text):
                return None
            return [given if keeps_spaces else outputs.without(expander, given, WHITESPACE)]

        self.variables.set(words[-1].plain, compute)

    def _print_to_variable(self, run: Run) -> None:
        _, _, variable, *words = run.command.words

        def compute(expander: Expander) -> Items | None:
            text = outputs.formatted(expander, expander.arguments(words, run.moment))
            return [text] if text and not text.is_many else None

        if variable.plain.isidentifier():
            self.variables.set(variable.plain, compute)
        else:
            self._forget([variable])

    def _set(self, run: Run) -> None:
        words = run.command.words[1:]
        if words and words[0].plain == "--":
            self.variables.set(ARGUMENTS, lambda each: each.arguments(words[1:], run.moment))
            return
        starts_with_value = bool(words) and not words[0].plain.startswith(("-", "+"))
        if starts_with_value or any(word.plain == "--" for word in words):
            self.variables.forget(ARGUMENTS)

    def _shift(self, run: Run) -> None:
        words = run.command.words
        count = words[1].plain if len(words) > 1 else "1"

        def compute(expander: Expander) -> Items | None:
            items = expander.items_at(ARGUMENTS, run.moment)
            if items is None or count not in set("123456789"):
                return None
            self.script.spend(len(items) // ITEMS_IN_STEP)
            if any(item.is_many or item.only_if for item in items[: int(count)]):
                return None
            return items[int(count) :] if len(items) >= int(count) else items

        self.variables.set(ARGUMENTS, compute)

    def _unset(self, run: Run) -> None:
        for word in run.command.words[1:]:
            if word.plain == "-f":
                return
            if word.plain.isidentifier():
                self.variables.set(word.plain, lambda expander: [])
            else:
                self._forget([word])

    def _change_folder(self, run: Run) -> None:
        words = [word for word in run.command.words[1:] if word.plain not in ("--", "-P", "-L")]

        def compute(expander: Expander) -> Items | None:
            if len(words) != 1 or words[0].plain == "-":
                return None
            return [paths.full_path(expander, expander.text_of(words[0], run.moment), run.moment)]

        self.variables.set(FOLDER, compute)


def _takes_a_value(flags: str) -> bool:
    return flags.startswith("-") and flags.endswith(tuple("dinNptu"))
