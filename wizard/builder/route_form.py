"""The Route step: a question for each fact that applies, as far as the answers so far reach."""

from dataclasses import dataclass, field

from django.http import QueryDict

from wizard.core.catalog.model import Choice, Fact, Product, first_case
from wizard.core.route import Route, make_route


@dataclass
class Question:
    fact: Fact
    chosen: frozenset[str]
    assumed: str  # the default that stands as the answer, if the user gave none
    families: dict[str, list[Choice]] = field(default_factory=dict)
    apart: list[Choice] = field(default_factory=list)  # unlisted, or unusual
    problem: str = ""

    @property
    def apart_chosen(self) -> bool:
        return any(choice.value in self.chosen for choice in self.apart)


def posted_route(product: Product, data: QueryDict) -> Route:
    """An answer that only repeats the default shown is none, so it can follow earlier answers."""
    asked = data.getlist("_asked")
    given = {name: ",".join(data.getlist(name)) for name in product.facts}
    return make_route(
        product,
        {
            name: text
            for name, text in given.items()
            if (text or (name in asked and product.facts[name].type == "many"))
            and text != data.get(f"_assumed:{name}")
        },
    )


def questions(route: Route) -> list[Question]:
    asked = []
    for name, fact in route.product.facts.items():
        applies = fact.when.holds(route.state)
        if not applies and (applies is False or name not in route.given):
            continue
        value = route.values.get(name, "")
        assumed = value if value == first_case(fact.default, route.state) else ""
        chosen = frozenset(value.split(",") if value and name not in route.refused else ())
        question = Question(fact, chosen, assumed, problem=str(route.refused.get(name, "")))
        usual = first_case(fact.usual, route.state)
        for choice in fact.choices:
            unlisted = fact.unlisted and not route.lists(fact, choice.value)
            if unlisted or (usual and choice.value not in usual.split(",")):
                question.apart.append(choice)
            else:
                question.families.setdefault(choice.family, []).append(choice)
        asked.append(question)
    return asked
