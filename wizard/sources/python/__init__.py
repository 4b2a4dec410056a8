"""Finds the SDK's request objects in Python. The code is followed step by step, and never run.

- signs.py tells whether a file is worth parsing, and parsing.py parses it within the limits.
- following.py goes through its statements.py and expressions.py, with the values of objects.py.
- memory.py makes unresolved whatever a branch, a loop or an unknown function may have changed.
- sending.py keeps each request as it is when it is sent, and request_blocks.py makes the blocks.
"""

from wizard.sources.blocks import Found
from wizard.sources.files import SourceFile
from wizard.sources.languages import Sought
from wizard.sources.python import signs
from wizard.sources.python.limits import TOO_DEEP
from wizard.sources.values import Spot


def read(file: SourceFile, sought: Sought) -> Found:
    if signs.is_sdk_source(file.text):
        return Found([])
    notes = signs.other_calls(file, sought)
    try:
        found = _found_in(file, sought)
    except RecursionError:
        raise Spot(file, 0).error("too-large", TOO_DEEP) from None
    return Found(found.blocks, (*found.findings, *notes))


def _found_in(file: SourceFile, sought: Sought) -> Found:
    has_request = signs.may_make_request(file.text, sought)
    fragment_sign = None if has_request else signs.fragment_sign(file.text, sought)
    if not has_request and not fragment_sign:
        return Found([])

    # Most Python files hold no task, and have no use for these.
    from wizard.sources.python import fragments, parsing, request_blocks  # noqa: PLC0415

    try:
        if fragment_sign:
            return fragments.find_fragment(file, sought, fragment_sign)
        code = parsing.parse(file)
    except parsing.OtherVersionError as error:
        return Found([], (error.finding,))
    return request_blocks.find_requests(code, sought)
