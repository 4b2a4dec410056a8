"""A page of the library or of review asks the database no more when there is more to show."""

from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse

from tests.factories import approve, create, revise, saved_task, signed_in, submit, with_token
from tests.test_access import patterns
from wizard.accounts.models import Team, User
from wizard.core.exports.export import Exporter
from wizard.library import actions as library
from wizard.library.models import Level
from wizard.review import actions
from wizard.review.models import About

ROUTE = "?job=sync&source=mysql&dest=mysql"
# The name of each page, the names of its arguments, and its query.
PAGES = [
    ("configurations", "", ""),
    ("configurations", "", "?q=orders"),
    ("configuration", "pk", ""),
    ("change-tags", "pk", ""),
    ("revisions", "pk", ""),
    ("difference", "pk", ""),
    ("history", "pk", ""),
    ("history", "pk", "?csv"),
    ("revision", "pk number", ""),
    ("edit-revision", "pk number", ""),
    ("export-revision", "pk number", ""),
    ("save", "product fmt", ROUTE),
    ("sign-in-with-draft", "product fmt", ROUTE),
    ("queue", "", ""),
    ("queue", "", "?decided"),
    ("old-approvals", "", ""),
    ("submit", "pk", ""),
    ("review", "submission", ""),
]
FOR_ADMINS = {"old-approvals"}
BOUNDED_BY_TIME = {"approve-imported"}  # it checks each task, for as long as a page may take
NO_DATABASE = {"may-be-kept"}
COUNTED_ELSEWHERE = {"run", "run-step"}  # in tests/library/runs/test_history.py
ONLY_REDIRECT = {
    "archive",
    "confirm-save",
    "create-link",
    "duplicate",
    "go-back",
    "link-task",
    "next-in-queue",
    "revoke-link",
    "share",
    "shared",
    "unlink-task",
    "unshare",
}


def test_every_page_is_counted():
    names = set()
    for module in ("wizard.library.urls", "wizard.review.urls"):
        names |= {name for name, _ in patterns(get_resolver(module))}
    not_counted = ONLY_REDIRECT | NO_DATABASE | COUNTED_ELSEWHERE | BOUNDED_BY_TIME
    assert names == {name for name, _, _ in PAGES} | not_counted


def add_more_of_everything(cast, count):
    """Return a waiting submission, after `count` more of each thing that a page lists or walks."""
    configuration = cast.configuration
    people = []
    for _ in range(count):
        name = f"more{User.objects.count()}"
        person = User.objects.create(username=name)
        team = Team.objects.create(name=name)
        team.members.add(person, cast.owner, cast.admin)
        library.create_link(actor=cast.owner, configuration=configuration, expires_at=None)
        library.follow_link(actor=person, link=configuration.links.latest("pk"))
        library.share(actor=cast.owner, configuration=configuration, holder=team, level=Level.EDIT)
        people.append(person)

        submit(person, create(person))
        decided = create(cast.owner)
        actions.request_changes(
            actor=cast.reviewer, submission=submit(cast.owner, decided), text="No."
        )
        source = create(person)
        saving = library.NewRevision(saved_task(), "Orders", name, copied_from=source.latest)
        configuration.refresh_from_db()
        after = configuration.latest.number
        library.revise(actor=person, configuration=configuration, after=after, saving=saving)

    submission = submit(cast.owner, configuration)
    for person in people:
        about = About("reserve", "triggerMode")
        actions.comment(actor=person, submission=submission, text="Why?", about=about)
    return submission


def query_counts(client, script, submission):
    arguments = {
        "pk": submission.configuration_id,
        "number": submission.revision.number,
        "submission": submission.pk,
        "product": "dts",
        "fmt": "reserve",
    }
    requests = {}
    for name, needs, query in PAGES:
        address = reverse(name, args=[arguments[each] for each in needs.split()])
        requests[name + query] = (client, address + query)
    requests["API list"] = (script, "/api/v1/configurations")
    requests["API read"] = (script, f"/api/v1/configurations/{arguments['pk']}")

    counts = {}
    for label, (sender, address) in requests.items():
        with CaptureQueriesContext(connection) as queries:
            page = sender.get(address)
        assert page.status_code == 200 or label in FOR_ADMINS, label
        counts[label] = len(queries)
    return counts


@pytest.mark.parametrize("role", ["owner", "admin"])
def test_the_number_of_queries_stays_level(cast, role):
    client = signed_in(getattr(cast, role))
    script = with_token(getattr(cast, role))
    script.get("/api/v1/configurations")  # its first use is noted
    approve(cast)
    few = query_counts(client, script, add_more_of_everything(cast, 1))
    assert query_counts(client, script, add_more_of_everything(cast, 4)) == few


@pytest.mark.parametrize("page", ["review", "submit", "approve"])
def test_each_export_is_written_once(cast, page):
    revise(cast.owner, cast.configuration, edits={"srcSSL": "1"})
    review = submit(cast.owner, cast.configuration).get_absolute_url()
    with mock.patch.object(Exporter, "write", autospec=True, side_effect=Exporter.write) as writing:
        if page == "review":
            signed_in(cast.reviewer).get(review)
        elif page == "submit":
            signed_in(cast.owner).get(f"/review/submit/{cast.configuration.pk}/")
        else:
            signed_in(cast.reviewer).post(review, {"do": "approve"})
    written = [call.args[1].id for call in writing.call_args_list]
    assert "json" in written
    assert len(written) == len(set(written))
