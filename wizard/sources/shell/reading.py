"""Parses a script, follows it, and returns its calls or its fragment."""

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.readers.opened import OpenError
from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought
from wizard.sources.shell.calls import CallFinder
from wizard.sources.shell.fragments import fragment_of
from wizard.sources.shell.parser import Parser
from wizard.sources.shell.scanner import ShellSyntaxError
from wizard.sources.shell.script import Script
from wizard.sources.shell.signs import Signs
from wizard.sources.shell.walk import trace_of

NOT_BASH = Message(
    "The wizard reads the syntax of bash, and cannot read this line. The script is not checked."
)


def read_script(file: SourceFile, sought: Sought, signs: Signs) -> Found:
    try:
        return _read(Script(file), sought)
    except OpenError:
        if signs.may_hold_call() or signs.starts_with_option():
            raise
        return Found([])  # it only looked like a file of variables


def _read(script: Script, sought: Sought) -> Found:
    parser = Parser(script)
    try:
        statements = parser.whole_script()
    except ShellSyntaxError as error:
        spot = script.spot(error.offset)
        if _is_for_another_shell(script):
            return Found([], (spot.finding(Finding("warning", "not-checked", "", NOT_BASH)),))
        raise spot.error("bad-syntax", error.text) from None
    signs = Signs(script.text, sought)  # anew, since its offsets are those without CRLF
    trace = trace_of(script, statements, signs)
    found = CallFinder(trace, signs).found(parser.skipped)
    if not found.blocks and (fragment := fragment_of(trace, statements, signs)):
        return Found([fragment], found.findings)
    return found


def _is_for_another_shell(script: Script) -> bool:
    location = script.file.location
    if location and location.path.suffix == ".zsh":
        return True
    first_line = script.text[:100].partition("\n")[0]
    return first_line.startswith("#!") and ("zsh" in first_line or "ksh" in first_line)
