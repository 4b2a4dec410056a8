"""What a command prints, for the few that only pass a text on, such as `cat` and `printf`."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from wizard.sources.shell import paths, slips
from wizard.sources.shell.expanded import Expanded, concatenated, standing_for, unknown
from wizard.sources.shell.limits import ESCAPES_IN_STEP, ITEMS_IN_STEP, MAX_NESTING
from wizard.sources.shell.syntax import Substitution
from wizard.sources.shell.trace import Printed, Run
from wizard.sources.shell.variables import Items
from wizard.sources.strings import replaced, sliced
from wizard.sources.values import Spot, made_at

if TYPE_CHECKING:
    from wizard.sources.shell.expansion import Expander

PROGRAM_NAME = re.compile(r"[A-Za-z_][\w-]{0,39}")
FORMAT_SIGN = re.compile(r"%.?|\\.?", re.DOTALL)
FORMAT_SIGNS = {"%%": "%", "\\n": "\n", "\\t": "\t", "\\\\": "\\", '\\"': '"'}
MARGIN = re.compile(r"(?<=\n)\t++")
WHITESPACE = re.compile(r"[ \t\r\n]")
WHITESPACE_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t"}
# With these, jq only changes the layout.
JQ_LAYOUT = ("-c", "--compact-output", "-M", "-cM", "-Mc", "-e", "-S", "-cS", "-Sc")


def substituted(expander: "Expander", substitution: Substitution, moment: int) -> Expanded:
    """Return what stands in the place of `$(...)`, or of `<(...)`."""
    spot = expander.script.spot(substitution.start)
    printed = expander.trace.printed.get((substitution, moment), [None])
    output = output_of(expander, printed, spot)
    if substitution.opening in ("<(", ">("):
        return replace(unknown("file()", spot), piped=output)
    output = without(expander, output, "\n", at_start=False)
    return output.with_findings(slips.backticks(expander.trace, substitution))


def output_of(expander: "Expander", printed: Printed, spot: Spot) -> Expanded:
    runs = [run for run in printed if run]
    if len(runs) < len(printed) or expander.depth > MAX_NESTING:
        return unknown("$(...)", spot)
    with expander.deeper():
        parts = [_output_of_run(expander, run) for run in runs]
    if len(parts) > 1 and any(part.unresolved for part in parts):
        return unknown("$(...)", spot)  # such a command may print nothing at all
    return concatenated(expander.script, parts, spot)


def input_of(expander: "Expander", run: Run) -> Expanded | None:
    """Return what a command reads, if the script says so."""
    redirects = [each for each in run.command.redirects if each.is_input]
    if not redirects:
        spot = _spot_of(expander, run)
        return None if run.piped is None else output_of(expander, run.piped, spot)
    operator = redirects[-1].operator
    given = expander.text_of(redirects[-1].word, run.moment)
    if operator == "<":
        return paths.content_of(expander, given, run.moment)
    if operator == "<<<":
        return _followed_by(expander, [given], "\n", given.string.spot)
    if operator == "<<-":
        expander.script.spend(given.text.count("\n") // ESCAPES_IN_STEP)
        given = without(expander, given, "\t", at_end=False)
        return given.with_string(replaced(given.string, MARGIN, lambda match: ""))
    return given if operator == "<<" else None


def without(
    expander: "Expander",
    whole: Expanded,
    characters: str,
    *,
    at_start: bool = True,
    at_end: bool = True,
) -> Expanded:
    """Return the text without these characters at its ends."""
    text = whole.text
    expander.script.spend_on_text(len(text))
    expander.script.spend(len(whole.string.pieces) // ITEMS_IN_STEP)
    start = len(text) - len(text.lstrip(characters)) if at_start else 0
    end = len(text.rstrip(characters)) if at_end else len(text)
    if (start, end) == (0, len(text)):
        return whole
    return whole.with_string(sliced(whole.string, start, end))


def formatted(expander: "Expander", arguments: Items) -> Expanded | None:
    """Return what `printf` makes of a format with `%s` in it, and its values."""
    if arguments and arguments[0].text == "--":
        arguments = arguments[1:]
    if not arguments or not arguments[0].string.is_known or arguments[0].text.startswith("-"):
        return None
    layout, *values = arguments
    string = layout.string
    parts = []
    start = 0
    for sign in FORMAT_SIGN.finditer(layout.text):
        expander.script.spend(2 + len(string.pieces) // ITEMS_IN_STEP)
        parts.append(Expanded(sliced(string, start, sign.start())))
        start = sign.end()
        if sign.group() in FORMAT_SIGNS:
            spot = string.spot_at(sign.start())
            parts.append(Expanded(made_at(FORMAT_SIGNS[sign.group()], spot)))
        elif values and _fits(values[0], sign.group()):
            parts.append(values.pop(0))
        else:
            return None
    if values:
        return None
    parts.append(Expanded(sliced(string, start, len(layout.text))))
    parts = [part for part in parts if part.text]
    return concatenated(expander.script, parts, string.spot).with_findings(layout.findings)


def _fits(value: Expanded, sign: str) -> bool:
    """Return whether `printf` writes the value as it is."""
    is_number = value.text.isdigit() and not value.text.startswith("0")
    if any(finding.text == slips.SPLIT_JSON for finding in value.findings):
        return False  # it gets several values, and may well put them together again
    return sign == "%s" or (sign == "%d" and (is_number or value.unresolved is not None))


def _output_of_run(expander: "Expander", run: Run) -> Expanded:
    words = run.command.words
    name = words[0].plain.rpartition("/")[2] if words else "cat"  # $(<file)
    output = None
    if name in PROGRAMS:
        arguments = expander.arguments(words[1:], run.moment)
        if name in ("dirname", "echo") or not any(each.is_many for each in arguments[1:]):
            output = PROGRAMS[name](expander, run, arguments)
    if output:
        return replace(output, is_many=False)
    # Only a program's name is shown. Between backticks, it may be a piece of a password.
    is_in_backticks = expander.script.text[run.command.start - 1] == "`"
    is_shown = PROGRAM_NAME.fullmatch(name) and not is_in_backticks
    return unknown(f"{name}()" if is_shown else "$(...)", _spot_of(expander, run))


def _spot_of(expander: "Expander", run: Run) -> Spot:
    return expander.script.spot(run.command.start)


def _followed_by(expander: "Expander", parts: Items, ending: str, spot: Spot) -> Expanded:
    spot = parts[0].string.spot if parts else spot
    last = [Expanded(made_at(ending, spot))] if ending else []
    return concatenated(expander.script, [*parts, *last], spot)


def _cat(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    names = [each for each in arguments if each.text not in ("-", "--")]
    if not names:
        return input_of(expander, run)
    if len(names) > 1 or names[0].text.startswith("-"):
        return None
    return paths.content_of(expander, names[0], run.moment)


def _echo(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    spot = _spot_of(expander, run)
    ending = "\n"
    if arguments and arguments[0].text == "-n":
        ending = ""
        arguments = arguments[1:]
    if arguments and arguments[0].text in ("-e", "-E", "-n", "-ne", "-en"):
        return None
    parts = []
    for argument in arguments:
        # echo puts the words of unquoted JSON together again.
        findings = tuple(each for each in argument.findings if each.text != slips.SPLIT_JSON)
        parts += [Expanded(made_at(" ", spot)), replace(argument, findings=findings)]
    return _followed_by(expander, parts[1:], ending, spot)


def _printf(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    return formatted(expander, arguments)


def _jq(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    rest = [each for each in arguments if each.text not in JQ_LAYOUT]
    texts = [each.text for each in rest]
    if texts == ["-n", "env.value"]:
        return _secret_as_json(expander, run)
    if texts[:1] not in ([], ["."]):
        return None
    return _cat(expander, run, rest[1:])


def _secret_as_json(expander: "Expander", run: Run) -> Expanded | None:
    """Our own export writes `value="${NAME:?}" jq -n env.value` for a secret in a document."""
    for assignment in run.command.assignments:
        if assignment.name == "value" and not isinstance(assignment.value, list | None):
            unresolved = expander.text_of(assignment.value, run.moment).unresolved
            if unresolved and unresolved.variable:
                return standing_for(replace(unresolved, is_secret=True))
    return None


def _tr(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    """Only `tr -d` with whitespace is worked out, which puts JSON on one line."""
    if len(arguments) != 2 or arguments[0].text != "-d":
        return None
    deleted = arguments[1].text
    for escape, character in WHITESPACE_ESCAPES.items():
        deleted = deleted.replace(escape, character)
    given = None if deleted.strip() else input_of(expander, run)
    if given is None:
        return None
    expander.script.spend(sum(map(given.text.count, " \t\r\n")) // ESCAPES_IN_STEP)
    expander.script.spend_on_text(len(given.text))
    gone = set(deleted)
    string = replaced(given.string, WHITESPACE, lambda each: "" if each[0] in gone else each[0])
    return given.with_string(string)


def _dirname(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    path = _only_path(arguments)
    if path and path.unresolved and path.unresolved.name == paths.SCRIPT_PATH:
        return unknown(paths.SCRIPT_FOLDER, _spot_of(expander, run))
    return None


def _realpath(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    path = _only_path(arguments)
    return paths.full_path(expander, path, run.moment) if path else None


def _pwd(expander: "Expander", run: Run, arguments: Items) -> Expanded | None:
    return paths.working_folder(expander, run.moment, _spot_of(expander, run))


def _only_path(arguments: Items) -> Expanded | None:
    rest = [each for each in arguments if each.text not in ("--", "-f", "-e")]
    return rest[0] if len(rest) == 1 else None


PROGRAMS: dict[str, Callable[["Expander", Run, Items], Expanded | None]] = {
    "cat": _cat,
    "dirname": _dirname,
    "echo": _echo,
    "jq": _jq,
    "printf": _printf,
    "pwd": _pwd,
    "readlink": _realpath,
    "realpath": _realpath,
    "tr": _tr,
}
