"""The list, sharing, and the modification history."""

import csv
import io
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.factories import approve, create, revise, signed_in, submit
from wizard.library import actions
from wizard.library.models import Level


def listed(person, query=""):
    return [row.name for row in signed_in(person).get(f"/configurations/?{query}").context["rows"]]


def test_search_and_filters(cast):
    create(cast.editor, "Straße 100%", route="migration oracle adb-pg")
    shelved = create(cast.editor, "Old")
    actions.set_archived(actor=cast.editor, configuration=shelved, archived=True)
    approve(cast)
    expected = {
        "": ["Straße 100%", "Orders"],
        "q=STRASSE+oracle": ["Straße 100%"],
        "q=%25": ["Straße 100%"],
        "source=mysql": ["Orders"],
        "dest=adb-pg": ["Straße 100%"],
        f"owner={cast.owner.pk}": ["Orders"],
        f"team={cast.team.pk}": ["Orders"],
        "state=approved": ["Orders"],
        "state=archived": ["Old"],
        "q=%00&before=x&owner=99999999999999999999": ["Straße 100%", "Orders"],
    }
    assert {query: listed(cast.editor, query) for query in expected} == expected
    assert listed(cast.stranger, f"team={cast.team.pk}") == []


def test_pages_hold_each_configuration_once_however_it_is_shared(cast):
    for number in range(55):
        made = create(cast.viewer if number % 2 else cast.owner, str(number))
        if number % 4 != 1:
            actions.share(actor=made.owner, configuration=made, holder=cast.team, level=Level.VIEW)
    client, names, before = signed_in(cast.viewer), [], ""
    while before is not None:
        page = client.get(f"/configurations/?before={before}").context
        names, before = names + [row.name for row in page["rows"]], page["older"]
    assert names == [*map(str, reversed(range(55))), "Orders"]


def test_lists_make_a_fixed_number_of_queries(cast):
    client, base = signed_in(cast.admin), cast.configuration.get_absolute_url()
    actions.share(
        actor=cast.owner, configuration=cast.configuration, holder=cast.admin, level=Level.VIEW
    )
    pages = ["/configurations/", "/configurations/?q=orders", "/review/", "/review/?decided"]
    pages += [f"{base}history/", f"{base}history/?csv", f"{base}revisions/"]

    def grow(number):
        revise(cast.editor, cast.configuration, edits={"maxRetryTime": str(7000 + number)})
        for decide in (approve, lambda cast, made: submit(cast.owner, made)):
            made = create(cast.owner)
            actions.share(actor=cast.owner, configuration=made, holder=cast.admin, level=Level.VIEW)
            decide(cast, made)

    def counts():
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(page).status_code == 200
            yield len(queries)

    grow(0)
    few = list(counts())
    for number in range(1, 5):
        grow(number)
    assert list(counts()) == few


def test_sharing_can_be_changed_and_ended(cast):
    owner, base = signed_in(cast.owner), cast.configuration.get_absolute_url()
    stranger, submitting = signed_in(cast.stranger), f"/review/submit/{cast.configuration.pk}/"
    for level, status in ((1, 403), (2, 200), (3, 200)):
        owner.post(f"{base}share/", {"holder": f"person-{cast.stranger.pk}", "level": level})
        assert stranger.get(submitting).status_code == status
    grant = cast.configuration.grants.get(person=cast.stranger)
    assert grant.level == Level.EDIT
    owner.post(f"{base}share/{grant.pk}/remove/")
    assert stranger.get(base).status_code == 404


@pytest.mark.parametrize("ending", ["expires", "revoked"])
def test_a_link_lets_a_signed_in_person_view_until_it_ends(cast, ending):
    owner, base = signed_in(cast.owner), cast.configuration.get_absolute_url()
    owner.post(f"{base}links/", {"days": 1})
    link, stranger = cast.configuration.links.get(), signed_in(cast.stranger)
    assert stranger.get(link.get_absolute_url(), follow=True).status_code == 200
    seen = signed_in(cast.viewer).get(base).text
    assert ("stranger" in seen, "who has a link" in seen, link.code in seen) == (True, True, False)
    later = timezone.now() + timedelta(days=1 if ending == "expires" else 0, seconds=1)
    if ending == "revoked":
        owner.post(f"{base}links/{link.pk}/revoke/")
    with mock.patch("django.utils.timezone.now", return_value=later):
        assert [stranger.get(url).status_code for url in (base, link.get_absolute_url())] == [
            404,
            404,
        ]
        assert listed(cast.stranger) == []


def history(cast, query, zone="UTC"):
    client = signed_in(cast.viewer)
    client.cookies["zone"] = zone
    text = client.get(f"{cast.configuration.get_absolute_url()}history/?csv&{query}").text
    assert text.startswith("\ufeffTime,")
    return list(csv.reader(io.StringIO(text)))[1:]


def saved_at(cast, moment, **options):
    field = actions.Revision._meta.get_field("created_at")
    with mock.patch.object(field, "_get_default", return_value=moment):
        revise(cast.editor, cast.configuration, **options)


def test_history_shows_the_last_seven_days_or_a_range_in_the_viewers_zone(cast):
    moment = datetime(2026, 3, 1, 23, 30, 20, tzinfo=UTC)
    documents = cast.configuration.latest.task.documents
    saved_at(
        cast, moment, fmt="parameters", edits={"07/sink.task.number": "8"}, documents=documents
    )
    assert {row[1] for row in history(cast, "")} == {"owner"}
    assert history(cast, "start=2026-03-02T07:30&end=2026-03-02T07:30", "Asia/Shanghai") == [
        [
            "2026-03-02 07:30:20+08:00",
            "editor",
            "2",
            "Parameters 07: the incremental phase of a sync",
            "sink.task.number",
            "",
            "8",
        ]
    ]
    assert (
        history(cast, "start=2026-03-02T07:30&end=2026-03-02T07:30&zone=UTC", "Asia/Shanghai") == []
    )
    page = signed_in(cast.viewer).get(
        f"{cast.configuration.get_absolute_url()}history/?start=2026-03-02&end=2026-03-01"
    )
    assert "The end is before the start" in page.text


def test_a_csv_cell_is_never_a_formula(cast):
    revise(cast.editor, cast.configuration, documents={"reserve": {"=cmd": "@SUM(1)", "b": "+1"}})
    cells = {cell for row in history(cast, "") for cell in row}
    assert {"'=cmd", "'@SUM(1)", "'+1"} <= cells
