import pytest

from tests.helpers import facts
from wizard.core.documents.propose import proposed
from wizard.core.route import make_route
from wizard.vendors import find_format


def proposal(document, route="", fmt="reserve"):
    found = find_format(fmt)
    return proposed(found, document, make_route(found.product, facts(route))).given


@pytest.mark.parametrize("off", [False, "false", "False", "", None])
def test_a_key_that_is_off_or_empty_is_no_evidence(off):
    assert proposal({"filterDDL": off}) == {}
    assert proposal({"filterDDL": off}, "sync mysql mysql") == facts("sync mysql mysql")


def test_a_key_that_is_on_is_evidence():
    assert proposal({"filterDDL": True}) == {"job": "sync", "two-way": "true"}


def test_no_is_off():
    assert proposal({"destSchemaRegistry": "no"}) == {}
    assert proposal({"destSchemaRegistry": "yes"}) == {"dest": "kafka"}


def test_the_vendors_default_is_no_evidence():
    key = "source.connector.snapshot.locking.mode"
    assert proposal({key: "minimal"}, fmt="datafusion") == {}
    assert proposal({key: "extended"}, fmt="datafusion") == {"source": "mysql"}
