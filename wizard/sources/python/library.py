"""What the built-in functions, a string's methods and a few of the standard library's do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from wizard.sources.python import containers, disk, json_calls, texts
from wizard.sources.python.arguments import PYTHON_NOTATION
from wizard.sources.python.formatting import with_braces_filled
from wizard.sources.python.frames import Frame
from wizard.sources.python.limits import MAX_RANGE
from wizard.sources.python.objects import (
    Arguments,
    Dict,
    FilePath,
    List,
    Object,
    Request,
    Store,
    is_none,
    known_int,
    known_text,
)
from wizard.sources.python.operators import number
from wizard.sources.values import Encoded, Scalar, String, Unresolved, made_at

# It gets what stands for the call, which it returns if the result is not known.
Call = Callable[[Frame, Arguments, Unresolved], Object]

# These change nothing that they are given, and return no part of it.
READERS = frozenset(
    [
        *("print", "len", "repr", "isinstance", "type", "bool", "any", "all", "sum", "format"),
        *("hasattr", "set", "frozenset", "json.dump", "pprint.pprint", "pprint.pformat"),
        *("yaml.dump", "yaml.safe_dump", "sys.exit", "exit"),
    ]
)
LOGGING_METHODS = ("debug", "info", "warning", "warn", "error", "exception", "critical", "log")
MAX_SHORT_TEXT = 10_000


def environment_variable(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    name = known_text(arguments.get(0, "key"))
    if not name or not name.isidentifier():
        return why
    is_secret = name in frame.program.secret_variables
    variable = Unresolved(f"${name}", why.spot, variable=name, is_secret=is_secret)
    if name in frame.program.variables_set:
        return Unresolved(variable.name, why.spot, is_secret=is_secret)
    return with_default(variable, arguments.get(1, "default"))


def with_default(variable: Unresolved, default: Object | None) -> Object:
    """Return an environment variable's value. An empty default only says that there is none."""
    if default is None or is_none(default) or known_text(default) == "" or variable.is_secret:
        return variable
    if isinstance(default, Unresolved):
        return Unresolved(variable.name, variable.spot, is_secret=default.is_secret)
    return default


def _str(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    value = arguments.get(0)
    if value is None or len(arguments.values()) > 1:
        return why
    if isinstance(value, FilePath | Encoded):
        return value
    if isinstance(value, Dict | List):
        first = next(iter(frame.memory.entries(value).values()), None)
        has_dict = first and isinstance(value if isinstance(value, Dict) else first.value, Dict)
        return Unresolved(PYTHON_NOTATION, why.spot) if has_dict else why
    return texts.text_of(frame, value)


def _number(
    convert: Callable[[Any], float], frame: Frame, arguments: Arguments, why: Unresolved
) -> Object:
    value = arguments.get(0)
    if value is None or len(arguments.values()) > 1:
        return why
    if isinstance(value, Unresolved):
        return value
    if not containers.is_known_key(value):
        return why
    if isinstance(value, String) and len(value.text) > MAX_SHORT_TEXT:
        return why
    try:
        return number(convert(containers.key_of(value)), value.spot)
    except (ValueError, TypeError):
        return why


def _dict(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    made = frame.memory.new(Dict(why.spot))
    containers.update_with_arguments(frame, made, arguments)
    return made


def _list(frame: Frame, arguments: Arguments, why: Unresolved, *, is_tuple: bool = False) -> Object:
    made = frame.memory.new(List(why.spot, is_tuple=is_tuple))
    for items in [*arguments.positional, *filter(None, [arguments.more])]:
        containers.extend(frame, made, items)
    return made


def _sorted(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    value = arguments.get(0) or why
    items = containers.known_items(frame, value)
    if items is None or arguments.keywords or any(known_text(item) is None for item in items):
        return containers.any_item_of(frame, value, why)
    return frame.memory.new_list(sorted(items, key=lambda item: known_text(item) or ""), why.spot)


def _range(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    bounds = [bound for bound in map(known_int, arguments.positional) if bound is not None]
    if len(bounds) != len(arguments.positional) or arguments.more:
        return why
    try:
        numbers = range(*bounds)
        is_long = len(numbers) > MAX_RANGE
    except (TypeError, ValueError, OverflowError):
        return why
    if is_long or not frame.program.may_follow(why.spot):
        return why
    return frame.memory.new_list([Scalar(each, why.spot) for each in numbers], why.spot)


def _zip(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    columns = [containers.known_items(frame, each) for each in arguments.positional]
    known = [column for column in columns if column is not None]
    if len(known) < len(columns) or arguments.more:
        for each in arguments.positional:
            containers.any_item_of(frame, each, why)
        return why
    return containers.list_of_tuples(frame, list(zip(*known, strict=False)), why.spot)


def _enumerate(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    value = arguments.get(0) or why
    items = containers.known_items(frame, value)
    start = known_int(arguments.get(1, "start") or Scalar(0, why.spot))
    if items is None or start is None:
        return containers.any_item_of(frame, value, why)
    rows = [(Scalar(index, why.spot), item) for index, item in enumerate(items, start)]
    return containers.list_of_tuples(frame, list(rows), why.spot)


def _copy(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    value = arguments.get(0) or why
    if isinstance(value, Dict | List):
        return containers.copy_of(frame, value, why.spot)
    return frame.lose([value], why) if isinstance(value, Store) else value


def _deep_copy(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    copies: dict[Store, Store] = {}

    def copied(value: Object) -> Object:
        if not isinstance(value, Dict | List):
            return frame.lose([value], why) if isinstance(value, Request) else value
        if value.unopened is not None and value.spot not in frame.memory.unsteady:
            return frame.memory.thawed(value.unopened)
        if value not in copies:
            made = copies[value] = containers.copy_of(frame, value, value.spot)
            for key, entry in list(made.entries.items()):
                if isinstance(entry.value, Store):
                    frame.memory.put(made, key, entry._replace(value=copied(entry.value)))
        return copies[value]

    return copied(arguments.get(0) or why)


def _dedent(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    text = arguments.get(0, "text")
    return texts.dedented(frame, text) if isinstance(text, String) else why


def _open(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    return disk.opened(frame, arguments.get(0, "file") or why, arguments.get(1, "mode"), why)


def _path(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    return why if arguments.more else disk.path_of(frame, arguments.positional, why)


def _dirname(frame: Frame, arguments: Arguments, why: Unresolved) -> Object:
    path = _path(frame, arguments, why)
    return disk.parent_of(path) if isinstance(path, FilePath) else why


FUNCTIONS: dict[str, Call] = {
    "json.dumps": json_calls.dumps,
    "json.loads": json_calls.loads,
    "json.load": json_calls.load,
    "os.getenv": environment_variable,
    "os.environ.get": environment_variable,
    "str": _str,
    "int": partial(_number, int),
    "float": partial(_number, float),
    "dict": _dict,
    "collections.OrderedDict": _dict,
    "list": _list,
    "tuple": partial(_list, is_tuple=True),
    "sorted": _sorted,
    "range": _range,
    "zip": _zip,
    "enumerate": _enumerate,
    "copy.copy": _copy,
    "copy.deepcopy": _deep_copy,
    "textwrap.dedent": _dedent,
    "open": _open,
    "io.open": _open,
    "codecs.open": _open,
    "pathlib.Path": _path,
    "os.path.join": _path,
    "os.path.abspath": _path,
    "os.path.realpath": _path,
    "os.path.dirname": _dirname,
}


def call_string_method(
    frame: Frame, string: String, name: str, arguments: Arguments, why: Unresolved
) -> Object:
    if name == "format":
        return with_braces_filled(frame, string, arguments, why.spot)
    if name == "join":
        return _joined(frame, string, arguments.get(0) or why, why)
    given = [known_text(value) for value in arguments.positional]
    if arguments.keywords or arguments.more or not frame.program.may_follow(why.spot):
        return why
    frame.memory.steps.take(len(string.text) // texts.CHARACTERS_PER_STEP, why.spot)
    if name in ("strip", "lstrip", "rstrip") and not given:
        return texts.stripped(frame, string, name)
    if name == "replace" and len(given) == 2 and (old := given[0]):
        if any(piece.unresolved and old in piece.text for piece in string.pieces):
            return why
        new = texts.text_of(frame, arguments.positional[1])
        return texts.with_replaced(frame, string, old, new)
    if string.is_known and len(string.text) <= MAX_SHORT_TEXT and len(given) <= 1 and all(given):
        return _short_text_method(frame, string, name, given[0] if given else None, why)
    return why


def _short_text_method(
    frame: Frame, string: String, name: str, argument: str | None, why: Unresolved
) -> Object:
    if name in ("lower", "upper"):
        return made_at(getattr(string.text, name)(), string.spot)
    if name == "split":
        words = [made_at(word, string.spot) for word in string.text.split(argument)]
        return frame.memory.new_list(words, why.spot)
    return why


def _joined(frame: Frame, separator: String, value: Object, why: Unresolved) -> Object:
    items = containers.known_items(frame, value)
    if items is None:
        return why
    frame.memory.steps.take(len(items) // 2, why.spot)
    parts: list[texts.Part] = []
    for item in items:
        parts += [separator, texts.text_of(frame, item)]
    return texts.concatenated(frame, parts[1:], why.spot)
