"""Follows `import`. A module beside the script is read, and any other is only a name."""

import ast
from pathlib import Path

from wizard.core.readers.opened import OpenError
from wizard.sources.files import UnreadableError
from wizard.sources.python.frames import Frame, Program
from wizard.sources.python.objects import Entry, Imported, Object, Scope
from wizard.sources.python.parsing import Code, parse
from wizard.sources.values import Spot, made_at

SAME_AS = {"simplejson": "json", "ujson": "json"}
MAX_MODULES = 100  # that are looked for


def run_module(program: Program, code: Code, name: str) -> Scope:
    spot = Spot(code.file, 0)
    scope = program.memory.new(Scope(spot))
    program.memory.put(scope, "__name__", Entry(spot, made_at(name, spot)))
    Frame(program, code, scope).execute(code.tree.body)
    return scope


def run_import(frame: Frame, node: ast.Import) -> None:
    spot = frame.spot(node)
    for alias in node.names:
        name = alias.name if alias.asname else alias.name.partition(".")[0]
        module = _neighbour(frame, name, level=0) or Imported(SAME_AS.get(name, name), spot)
        frame.bind(alias.asname or name, module, spot)


def run_import_from(frame: Frame, node: ast.ImportFrom) -> None:
    spot = frame.spot(node)
    name = node.module or ""
    module = _neighbour(frame, name, node.level) if name else None
    for alias in node.names:
        if alias.name == "*":
            _import_all(frame, module, spot)
            continue
        full_name = f"{SAME_AS.get(name, name)}.{alias.name}"
        value: Object | None = frame.memory.get(module, alias.name) if module else None
        value = value or _neighbour(frame, full_name.lstrip("."), node.level)
        frame.bind(alias.asname or alias.name, value or Imported(full_name, spot), spot)


def _import_all(frame: Frame, module: Scope | None, spot: Spot) -> None:
    for name, entry in list(module.entries.items()) if module else []:
        if isinstance(name, str) and not name.startswith("_"):
            frame.bind(name, entry.value, spot)


def _neighbour(frame: Frame, name: str, level: int) -> Scope | None:
    program = frame.program
    location = frame.code.file.location
    if location is None:
        return None
    first, *_ = name.split(".")
    folder = location.path.parent.joinpath(*[".."] * (level - 1))
    repository = location.repository
    # Most imports are of libraries, and one listing rules them all out.
    names = repository.kept(("python names", folder), lambda: set(repository.names_in(folder)))
    if first not in names and f"{first}.py" not in names:
        return None
    path = folder / f"{name.replace('.', '/')}.py"
    if path not in program.modules and len(program.modules) < MAX_MODULES:
        program.modules[path] = None  # for a module that imports itself
        if path != location.path and (code := _parsed(frame, path)):
            program.modules[path] = run_module(program, code, name)
    return program.modules.get(path)


def _parsed(frame: Frame, path: Path) -> Code | None:
    program = frame.program
    location = frame.code.file.location
    if location is None:
        return None
    try:
        file = location.repository.read(path)
        if len(file.text) > program.characters_to_import:
            return None
        program.characters_to_import -= len(file.text)
        return parse(file)
    except (UnreadableError, OpenError):
        return None
