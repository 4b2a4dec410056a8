"""Words and places the errors of the YAML parser. No message quotes the file."""

from yaml import MarkedYAMLError

from wizard.core.messages import Message, Text

ODD_CHARACTER = Message("this character is not allowed in YAML")
NO_ANCHOR = Message("this alias has no anchor before it")
CHECK_LAYOUT = Message("check the indentation and the quotes here")
TAB = Message("indent with spaces, not with tabs")
NO_COLON = Message("this key has no colon after it")
UNCLOSED_QUOTE = Message("this quote is never closed")
# By a part of the parser's own message.
CAUSES = {
    "tab character": TAB,
    "could not find expected ':'": NO_COLON,
    "unexpected end of stream": UNCLOSED_QUOTE,
    "unexpected document indicator": UNCLOSED_QUOTE,
    "mapping values are not allowed": Message(
        "a key cannot start here; check the indentation, or put the text in quotes"
    ),
    "cannot start any token": Message("a value cannot start with this character; use quotes"),
    "escape": Message("YAML does not know this escape; inside double quotes, write \\ as \\\\"),
    "expected ',' or": Message("a comma or a closing bracket is missing before this"),
}


def cannot_read(cause: Text) -> Text:
    return Message("The YAML cannot be read: {cause}.", cause=cause)


def explained(error: MarkedYAMLError, text: str) -> tuple[int, Text]:
    """Return the error's offset in the `text` that was parsed, and its cause."""
    problem = error.problem or ""
    cause = next((CAUSES[part] for part in CAUSES if part in problem), CHECK_LAYOUT)
    # The parser only notices these two much later than where they are.
    mark = error.context_mark if cause in (NO_COLON, UNCLOSED_QUOTE) else error.problem_mark
    offset = mark.index if mark else 0
    if text.startswith("\t", offset):
        cause = TAB
    return offset, cause
