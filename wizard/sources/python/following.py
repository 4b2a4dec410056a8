"""Follows a whole file: its top level, and then each function that may be called from elsewhere."""

import ast
from functools import partial

from wizard.sources.languages import Sought
from wizard.sources.python.containers import known_items
from wizard.sources.python.data import JSON, DataReader
from wizard.sources.python.expressions import evaluate
from wizard.sources.python.frames import Frame, Program
from wizard.sources.python.functions import run_uncalled
from wizard.sources.python.imports import run_module
from wizard.sources.python.limits import most_data_values
from wizard.sources.python.memory import Changes, Memory, Steps, Unsteady, unresolved_entry
from wizard.sources.python.objects import Function, Request, Scope, known_text
from wizard.sources.python.parsing import Code
from wizard.sources.python.sending import Outbox
from wizard.sources.python.signs import sdk_names
from wizard.sources.python.statements import execute
from wizard.sources.values import Spot, Unresolved

# Our own exports list there the environment variables that hold secrets.
SECRETS_CONSTANT = "SECRET_VARIABLES"


def follow(code: Code, sought: Sought) -> Program:
    steps = Steps()
    program = new_program(code, sought, Memory(steps, {}))
    unsteady = _follow_all(program, code)
    if not unsteady:
        return program
    # A function that can run at any time changes what was taken for a constant. So start again.
    for spot in program.memory.opened:
        unsteady.setdefault(spot, {})
    program = new_program(code, sought, Memory(steps, unsteady))
    _follow_all(program, code)
    return program


def new_program(code: Code, sought: Sought, memory: Memory) -> Program:
    program = Program(
        memory=memory,
        outbox=Outbox(memory),
        json_reader=DataReader(JSON, most_data_values(code.file)),
        sdk=sdk_names(sought),
        evaluate=evaluate,
        execute=execute,
    )
    program.secret_variables = _secret_variables(program, code)

    def on_lost(lost: Request | Function, why: Unresolved) -> None:
        if isinstance(lost, Request):
            program.outbox.lose(lost, why)
        else:
            program.called_unseen.add(lost.node)

    memory.on_lost = on_lost
    return program


def _follow_all(program: Program, code: Code) -> Unsteady:
    """Return what the functions without a followed call change outside themselves."""
    run_module(program, code, "__main__")
    program.is_switched_off = False
    changes: dict[ast.AST, Changes] = {}
    while waiting := [node for node in _uncalled(program) if node not in changes]:
        program.memory.steps.take(len(program.functions) // 8, program.functions[waiting[0]].spot)
        for node in waiting:
            program.started_in = program.functions[node]
            run = partial(run_uncalled, program, program.started_in)
            changes[node] = program.memory.try_out(run)
    unsteady: Unsteady = {}
    for node in _uncalled(program):
        for (store, key), entry in changes[node].at_end.items():
            latest = entry or store.entries.get(key)
            if latest and not isinstance(store, Request):
                unsteady.setdefault(store.spot, {})[key] = unresolved_entry(store, key, latest)
    return unsteady


def _uncalled(program: Program) -> list[ast.AST]:
    only_followed = program.followed - program.called_unseen
    return [node for node in program.functions if node not in only_followed]


def _secret_variables(program: Program, code: Code) -> frozenset[str]:
    frame = Frame(program, code, Scope(Spot(code.file, 0)))
    for statement in code.tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name == SECRETS_CONSTANT:
                items = known_items(frame, frame.evaluate(value)) or []
                return frozenset(known_text(item) or "" for item in items)
    return frozenset()
