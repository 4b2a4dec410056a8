"""Reads what was cut from a script: some arguments, some assignments or one value."""

import ast

from wizard.core.limits import MAX_FILE_BYTES
from wizard.core.readers.opened import OpenError
from wizard.sources.blocks import NO_NAME, Block, Found
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought, folded
from wizard.sources.python.calls import attribute_spot
from wizard.sources.python.following import new_program
from wizard.sources.python.frames import Frame
from wizard.sources.python.freezing import frozen
from wizard.sources.python.memory import Memory, Steps
from wizard.sources.python.objects import Entry, Imported, Scope
from wizard.sources.python.parsing import CUT_CALL, Code, parse
from wizard.sources.python.request_blocks import note_files
from wizard.sources.python.signs import FragmentSign
from wizard.sources.python.slips import Survey
from wizard.sources.values import Map, Member, Spot


def find_fragment(file: SourceFile, sought: Sought, sign: FragmentSign) -> Found:
    try:
        # Each attempt takes several copies of the text.
        code = parse(file, may_be_arguments=len(file.text) <= MAX_FILE_BYTES // 2)
    except OpenError:
        if sign is FragmentSign.AT_START:
            raise
        return Found([])
    program = new_program(code, sought, Memory(Steps(), {}))
    spot = Spot(file, 0)
    frame = Frame(program, code, program.memory.new(Scope(spot)))
    entries = _entries(frame, code) or {}
    names = {folded(name) for name in sought.fragment_names}
    if not any(name == NO_NAME or folded(name) in names for name in entries):
        return Found([])
    members = {
        name: Member(entry.key_spot, frozen(program.memory, entry.value))
        for name, entry in entries.items()
    }
    arguments = Map(members, spot)
    survey = Survey(program, code)
    findings = survey.slips_in(arguments)
    note_files(survey, file, sought)
    block = Block(
        container="fragment", kind="", name="", arguments=arguments, spot=spot, findings=findings
    )
    return Found([block])


def _entries(frame: Frame, code: Code) -> dict[str, Entry] | None:
    """Return what the text assigns, or None if it is more than a fragment."""
    match code.tree.body:
        case [ast.Expr(value=ast.Call(func=ast.Name(id=name)) as call)] if name == CUT_CALL:
            if call.keywords:
                return {
                    keyword.arg: Entry(frame.spot(keyword), frame.evaluate(keyword.value))
                    for keyword in call.keywords
                    if keyword.arg
                }
            return _assigned(frame, [ast.Expr(argument) for argument in call.args])
        case [ast.If(test=ast.Constant(value=True), body=body)]:
            return _assigned(frame, body)
    return _assigned(frame, code.tree.body)


def _assigned(frame: Frame, body: list[ast.stmt]) -> dict[str, Entry] | None:
    entries = {}
    for statement in body:
        match statement:
            case ast.Assign(targets=[ast.Attribute() as target], value=value):
                entries[target.attr] = Entry(attribute_spot(frame, target), frame.evaluate(value))
            case ast.Import() | ast.ImportFrom() | ast.Assign() | ast.AnnAssign() | ast.AugAssign():
                frame.execute([statement])
            case ast.Expr(value=ast.Constant()):
                pass
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method, args=[first, *_]) as call):
                if method.attr.startswith("set_"):
                    entry = Entry(attribute_spot(frame, method), frame.evaluate(first))
                    entries[method.attr.removeprefix("set_")] = entry
                elif method.attr == "dumps" and statement is body[-1] and not entries:
                    return {NO_NAME: Entry(frame.spot(call), frame.evaluate(call))}
                elif method.attr == "update":
                    frame.evaluate(call)
                else:
                    return None
            case _:
                return None
    given = {folded(name) for name in entries}
    for name, entry in frame.scope.entries.items():
        if isinstance(name, str) and folded(name) not in given and not _is_import(entry):
            entries[name] = entry
    return entries


def _is_import(entry: Entry) -> bool:
    return isinstance(entry.value, Imported | Scope)
