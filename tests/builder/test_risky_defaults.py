"""A risky vendor default comes with a button that sets it otherwise."""

import itertools

import pytest

from tests.builder.test_team_rules import SYNC, press
from tests.factories import create, signed_in
from tests.team_rules import put_in_force
from wizard.core.documents.summary import risky_defaults
from wizard.core.documents.validate import advice_for
from wizard.core.fixing import with_fix
from wizard.core.route import make_route
from wizard.core.task import Task
from wizard.core.task_evaluation import evaluate_task
from wizard.vendors import products

RISK = "A schema change that fails is skipped"
KEY = "modulesExtraConfiguration/07/sink.ignore.failed.ddl"


def may_be_risky(parameter):
    """Return whether some route, or some other value, makes the default a risk."""
    if parameter.default is None:
        return False
    state = {parameter.key: frozenset([parameter.default])}
    risks = [advice for advice in parameter.advice if advice.code == "risky-value"]
    return any(advice.when.holds(state) is not False for advice in risks)


def routes_of(product):
    facts = [fact for fact in product.facts.values() if fact.type == "one"]
    asked = [fact for fact in facts if fact.control != "select"]
    options = [[(fact.name, choice.value) for choice in fact.choices] for fact in asked]
    return (make_route(product, dict(each)) for each in itertools.product(*options))


CASES = [
    pytest.param(form, parameter, id=f"{product.id}/{form.id}/{key}")
    for product in products()
    for form in product.forms.values()
    for key, parameter in form.parameters.items()
    if may_be_risky(parameter)
]


@pytest.mark.parametrize(("form", "parameter"), CASES)
def test_every_risky_default_of_every_vendor_has_a_fix_that_removes_it(form, parameter):
    applying = (route for route in routes_of(form.product) if parameter.when.holds(route.state))
    task = Task(route=next(route for route in applying if route.complete and not route.refused))
    before = evaluate_task(task).of(form)
    [line] = [line for line in risky_defaults(before) if line.key == parameter.key]
    assert line.fixes
    for fix in line.fixes:
        after = evaluate_task(with_fix(task, form, fix.edits)).of(form)
        assert parameter.key in after.values
        assert parameter.key not in [each.key for each in risky_defaults(after)]
        assert advice_for(parameter, after.state) == []
        assert after.errors == before.errors


@pytest.mark.parametrize("step", ["export", "explain"])
def test_the_button_sets_it_otherwise(client, step):
    page = client.get(f"/dts/reserve/{step}/?{SYNC}")
    assert RISK in page.text
    fixed = press(client, page, "_fix", value=KEY)
    assert RISK not in fixed.text
    assert fixed.context["task"].edits["reserve"][KEY] == "false"


@pytest.mark.parametrize("step", ["export", "explain"])
def test_one_that_the_rules_accept_is_left_out_for_the_team_alone(cast, client, step):
    put_in_force(f'[[accept]]\ncode = "risky-value"\nkey = "{KEY}"', cast.admin)
    assert RISK not in signed_in(cast.owner).get(f"/dts/reserve/{step}/?{SYNC}").text
    assert RISK in client.get(f"/dts/reserve/{step}/?{SYNC}").text


def test_a_link_opens_a_revision_with_the_fix_applied(cast):
    editor = f"/configurations/{create(cast.owner).pk}/revisions/1/edit/"
    query = {"document": "reserve", "fix": f'{{"{KEY}":"false"}}'}
    page = signed_in(cast.owner).get(editor, query)
    assert page.context["task"].edits["reserve"] == {KEY: "false"}
    assert "Press Save" in page.text
