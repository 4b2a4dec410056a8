"""Writes the reference pages that derive from the catalog and the finding codes: `make docs`."""

from collections.abc import Iterator
from pathlib import Path

from wizard.core.catalog.conditions import ALWAYS, NEVER
from wizard.core.catalog.model import Format, Parameter, Product
from wizard.core.documents.flatten import container_of
from wizard.core.documents.reasons import say_condition
from wizard.core.findings import CODES
from wizard.core.values import value_type_of
from wizard.vendors import products

DOCS = Path(__file__).resolve().parent.parent / "docs"
GENERATED = "<!-- Written by `make docs`. Change the source, not this page. -->"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _table(*headings: str) -> str:
    return f"{_row(*headings)}\n{_row(*('---' for _ in headings))}"


def _values(fmt: Format, parameter: Parameter) -> str:
    choices = (
        f"`{c.value}`" + (f" {c.label}" if c.label != c.value else "") for c in parameter.choices
    )
    parts = [", ".join(choices) or str(value_type_of(parameter).prompt(parameter, {}))]
    if parameter.type == "choices":
        parts[0] = f"One or more of {parts[0]}"
    if parameter.default is not None:
        parts.append(f"Default `{parameter.default}`")
    for case in parameter.start:
        when = "" if case.when == ALWAYS else f" when {say_condition(fmt, case.when)}"
        parts.append(f"Starts as `{case.value}`{when}")
    if parameter.secret:
        parts.append("Secret")
    return ". ".join(parts) + "."


def _applies(fmt: Format, parameter: Parameter) -> str:
    entries = container_of(fmt, parameter.key).entries
    when = parameter.when
    if entries:  # the scope's own condition stands once, above the table
        shared = entries.scopes[parameter.key.split("/")[-2]].when
        when = when._replace(clauses=(when.clauses[0][: -len(shared.clauses[0])],))
    text = "Always." if when == ALWAYS else f"When {say_condition(fmt, when)}."
    if parameter.required == ALWAYS:
        return f"{text} **Required.**"
    if parameter.required != NEVER:
        return f"{text} **Required** when {say_condition(fmt, parameter.required)}."
    return text


def _meaning(parameter: Parameter) -> str:
    rules = dict.fromkeys(f"*{a.severity.title()}:* {a.message}" for a in parameter.advice)
    inferred = (f"*Inferred:* {case.value}" for case in parameter.inferred)
    label = f"[{parameter.label}]({parameter.page})" if parameter.page else parameter.label
    return " ".join([f"{label}.", parameter.help, *rules, *inferred])


def _format(fmt: Format) -> Iterator[str]:
    yield f"### `{fmt.id}`\n\n{fmt.help}\n"
    entries = fmt.containers[""].entries
    for group in fmt.groups:
        held = [p for p in fmt.parameters.values() if p.group == group.id]
        if not held or container_of(fmt, held[0].key).key in _carriers(fmt):
            continue
        yield f"#### {group.title}\n"
        if entries:
            scope = entries.scopes[group.id]
            yield f"`{scope.name}`, {scope.label}: when {say_condition(fmt, scope.when)}.\n"
        yield _table("Key", "Meaning", "Values", "Applies")
        for each in held:
            key = f"`{each.key}`" + ("" if each.on_wire else " (not sent)")
            yield _row(key, _meaning(each), _values(fmt, each), _applies(fmt, each))
        yield ""
    for key, other in _carriers(fmt).items():
        yield f"`{key}` holds the keys of [`{other}`](#{other}), each written `{key}/KEY`.\n"


def _carriers(fmt: Format) -> dict[str, str]:
    others = fmt.product.formats.values()
    return {f.carried_in: f.id for f in others if f.carried_in and f is not fmt}


def _product(product: Product) -> Iterator[str]:
    yield f"## {product.company}: {product.title}\n"
    if product.facts:
        yield _table("Route option", "Values")
        for name, fact in product.facts.items():
            values = ", ".join(f"`{c.value}` {c.label}" for c in fact.choices)
            yield _row(f"`--{name}`", "A flag." if fact.type == "flag" else values)
        yield ""
    for fmt in product.formats.values():
        yield from _format(fmt)


def pages() -> dict[str, str]:
    parameters = [
        f"# Parameter reference\n\n{GENERATED}\n",
        "A field marked “not sent” stands for other keys, or only feeds checks.\n",
        *(line for product in products() for line in _product(product)),
    ]
    findings = [
        f"# Findings\n\n{GENERATED}\n",
        "An **error** is something the vendor documents as invalid, and blocks every export. A",
        "**warning** is risky, doubtful or without effect. A **note** needs no change.\n",
        _table("Code", "Meaning"),
        *(_row(f"`{code}`", meaning) for code, meaning in sorted(CODES.items())),
    ]
    written = {"parameters.md": parameters, "findings.md": findings}
    return {name: "\n".join(lines).rstrip() + "\n" for name, lines in written.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, "utf-8")
