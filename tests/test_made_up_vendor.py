"""A vendor that lives in the tests alone goes through everything, with no change to the source."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.factories import signed_in, with_token
from wizard import vendors
from wizard.cli.main import app
from wizard.library.models import Configuration

ORDER = {"AcmeOrder": {"fluid": "water", "pipe": {"pipeWidth": 13, "paintColour": "red"}}}


@pytest.fixture(autouse=True)
def acme(monkeypatch):
    monkeypatch.setattr(vendors, "PACKAGES", [*vendors.PACKAGES, "tests.made_up_vendor"])


def run(line, **options):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False, **options)


def test_build_takes_its_route_option_its_paste_option_and_its_details():
    done = run(
        "build pipe --fluid steam --size 5cm --set isLagged=true --detail site=yard --as acme"
    )
    assert done.stdout == 'acme LayPipe yard {"pipeWidth":5,"isLagged":true}\n'
    assert "The route needs --fluid." in run("build pipe").stderr
    assert "does not take --size" in run("build huawei-kafka --size 5cm").stderr


def test_check_uses_its_reader_its_value_type_and_its_rule():
    done = run("check - --json", input=json.dumps(ORDER, indent=2))
    (report,) = json.loads(done.stdout)["files"]
    found = [(each["line"], each["key"], each["message"]) for each in report["findings"]]
    assert (done.exit_code, report["format"]) == (1, "pipe")
    assert found == [
        (5, "pipeWidth", "Thirteen is unlucky."),
        (6, "paintColour", "A colour starts with #."),
    ]


def test_its_keys_claim_a_lone_document():
    done = run("check - --fluid water", input='{"pipeWidth": 5, "isLagged": true}')
    assert "isLagged: No effect here: it applies only when the fluid is Steam." in done.stdout


def test_its_pages(client):
    assert 'href="/acme/"' in client.get("/").text
    assert "Steam" in client.get("/acme/").text
    assert "Lagging" in client.get("/acme/pipe/?fluid=steam").text
    assert "Lagging" not in client.get("/acme/pipe/?fluid=water").text
    form = {"_fields": "pipe", "pipeWidth": "51"}
    assert (
        "Enter 1 to 50; 51 is too high." in client.post("/acme/pipe/check/?fluid=water", form).text
    )
    form = {"_fields": "pipe", "pipeWidth": "5", "_download": "acme"}
    download = client.post("/acme/pipe/export/?fluid=water", form)
    assert download.text == 'acme LayPipe $ACME_SITE {"pipeWidth":5}\n'
    assert "A colour starts with #." in client.post("/", {"document": json.dumps(ORDER)}).text


def test_it_needs_no_guide(client):
    start = client.get("/").text
    assert 'href="/dts/guide/lag/"' in start
    assert "/acme/guide/" not in start
    assert client.get("/acme/guide/lag/").status_code == 404


def test_saving_and_review(cast):
    owner = signed_in(cast.owner)
    form = {"_fields": "pipe", "pipeWidth": "5", "memo-name": "Mains"}
    owner.post("/configurations/save/acme/pipe/confirm/?fluid=water", form)
    saved = Configuration.objects.get(name="Mains")
    assert "Pipe Water" in owner.get("/configurations/").text

    review = owner.post(f"/review/submit/{saved.pk}/", {"revision": 1}).url
    reviewer = signed_in(cast.reviewer)
    page = reviewer.get(review).text
    assert "Width of the pipe" in page
    assert "and also: Building site." in page
    reviewer.post(review, {"do": "approve"})

    api = with_token(cast.owner)
    exported = api.get(f"/api/v1/configurations/{saved.pk}/export?as=acme").text
    assert exported.endswith('\nacme LayPipe $ACME_SITE {"pipeWidth":5}\n')


def test_the_source_does_not_know_it():
    root = Path(__file__).parents[1]
    files = [*(root / "wizard").rglob("*.py"), *(root / "templates").rglob("*.html")]
    assert [path for path in files if "acme" in path.read_text("utf-8").lower()] == []
