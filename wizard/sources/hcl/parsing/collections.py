"""Parses what stands in square brackets or braces: tuples, objects and `for` expressions."""

import re
from typing import TYPE_CHECKING

from wizard.core.messages import Message
from wizard.sources.hcl.parsing.literals import SHORT_TEXT, short_string
from wizard.sources.hcl.parsing.scanner import GAP, NAME, Scanner
from wizard.sources.hcl.syntax import (
    REFERENCE_STARTS,
    DottedKey,
    Entry,
    Expression,
    For,
    Name,
    Object,
    Traversal,
    Tuple,
    WithBareKeys,
)
from wizard.sources.values import Items, Map, Member, Scalar, Spot, String

if TYPE_CHECKING:
    from wizard.sources.hcl.parsing.expressions import ExpressionParser

CONSTANTS = (Scalar, String, Map, Items)
FOR = re.compile(rf"{GAP}for\b(?![ \t]*+[=:-])")
# A list of tables has 100,000 entries, so the usual ones take a short way.
SIMPLE_KEY_OR_END = re.compile(
    rf'[ \t\r\n]*+(?:(?P<key>{NAME}|"(?P<text>{SHORT_TEXT})")[ \t]*+[=:](?![=:>])|\}})'
)
AFTER_ENTRY = re.compile(r"[ \t\r]*+(?:[,\n]|(?=\}))")

COMMA_EXPECTED = Message("a comma or a closing bracket is expected here")
SEPARATOR_EXPECTED = Message("a comma, a new line or a closing brace is expected here")


def tuple_at(parser: "ExpressionParser", spot: Spot) -> Expression:
    scanner = parser.scanner
    scanner.at += 1
    if FOR.match(scanner.text, scanner.at):
        return _for_at(parser, spot, closing="]")
    scanner.enter(spot, skips_lines=True)
    items = []
    while not scanner.takes("]"):
        items.append(parser.expression())
        if not scanner.takes(",") and scanner.peek() != "]":
            raise scanner.error(COMMA_EXPECTED)
    scanner.leave()
    return _constant_items(items, spot) or Tuple(items, spot)


def object_at(parser: "ExpressionParser", spot: Spot) -> Expression:
    scanner = parser.scanner
    scanner.at += 1
    if FOR.match(scanner.text, scanner.at):
        return _for_at(parser, spot, closing="}")
    scanner.enter(spot, skips_lines=False)
    entries = []
    while entry := _entry(parser):
        entries.append(entry)
        if separator := AFTER_ENTRY.match(scanner.text, scanner.at):
            scanner.at = separator.end()
        elif not scanner.takes(",") and scanner.peek() not in ("\n", "}"):
            raise scanner.error(SEPARATOR_EXPECTED)
    scanner.leave()
    return _constant_map(entries, spot) or Object(entries, spot)


def _entry(parser: "ExpressionParser") -> Entry | None:
    """Parse a key and its value, or the closing brace."""
    scanner = parser.scanner
    if match := SIMPLE_KEY_OR_END.match(scanner.text, scanner.at):
        scanner.at = match.end()
        if match["key"] is None:
            return None
        scanner.spend(1)
        key_spot = Spot(scanner.file, match.start("key"))
        return Entry(_key_in(match, key_spot, scanner), key_spot, parser.expression())
    scanner.spend(1)
    first_word = scanner.skip_lines()
    if scanner.takes("}"):
        return None
    key_spot = scanner.spot
    is_bare = scanner.kind == "name"
    key = parser.expression()
    if not scanner.takes(":"):
        scanner.expect("=")
    value = parser.expression()
    if is_bare and isinstance(key, Name | Scalar):
        return Entry(first_word, key_spot, value)
    if is_bare and isinstance(key, Traversal) and _is_dotted(key):
        return Entry(DottedKey(key, key_spot), key_spot, value)
    if isinstance(key, String):
        return Entry(key.text, key_spot, value)
    return Entry(key, key_spot, value)


def _key_in(match: re.Match[str], spot: Spot, scanner: Scanner) -> str:
    quoted: str | None = match["text"]
    if quoted is None:
        return match["key"]
    if "\\" in quoted or "{" in quoted:
        return short_string(quoted, spot.after(1), scanner).text
    return quoted


def _is_dotted(key: Traversal) -> bool:
    if not isinstance(key.start, Name):
        return False
    return all(isinstance(step, str | Scalar | String) for step in key.steps)


def _constant_items(items: list[Expression], spot: Spot) -> Expression | None:
    """Return the tuple's value, if there is nothing to work out."""
    values = []
    has_bare_keys = False
    for item in items:
        if isinstance(item, WithBareKeys):
            has_bare_keys = True
            item = item.value
        if not isinstance(item, CONSTANTS):
            return None
        values.append(item)
    constant = Items(values, spot)
    return WithBareKeys(constant, spot) if has_bare_keys else constant


def _constant_map(entries: list[Entry], spot: Spot) -> Expression | None:
    """Return the object's value, if there is nothing to work out or to report."""
    members = {}
    has_bare_keys = False
    for key, key_spot, value in entries:
        if isinstance(value, WithBareKeys):
            has_bare_keys = True
            value = value.value
        if not isinstance(key, str) or not isinstance(value, CONSTANTS) or key in members:
            return None
        is_bare = spot.file.text[key_spot.offset] != '"'
        has_bare_keys = has_bare_keys or is_bare or key.startswith(REFERENCE_STARTS)
        members[key] = Member(key_spot, value)
    constant = Map(members, spot)
    return WithBareKeys(constant, spot) if has_bare_keys else constant


def _for_at(parser: "ExpressionParser", spot: Spot, closing: str) -> For:
    scanner = parser.scanner
    scanner.enter(spot, skips_lines=True)
    scanner.expect("for")
    loop = parser.loop()
    scanner.expect(":")
    key = None
    if closing == "}":
        key = parser.expression()
        scanner.expect("=>")
    value = parser.expression()
    is_grouping = key is not None and scanner.takes("...")
    test = parser.expression() if scanner.takes("if") else None
    scanner.expect(closing)
    scanner.leave()
    return For(loop, key, value, test, is_grouping, spot)
