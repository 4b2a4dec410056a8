"""The buttons on a configuration's page."""

from tests.factories import revise, signed_in
from wizard.library.models import Revision


def test_a_duplicate_stores_no_note_and_shows_where_it_came_from(cast):
    source = cast.configuration.latest
    page = signed_in(cast.viewer).post(f"{source.get_absolute_url()}duplicate/", follow=True)
    assert Revision.objects.latest("pk").note == ""
    assert f"Copied from revision 1 of #{cast.configuration.pk}" in page.text


def test_going_back_stores_no_note_and_shows_where_it_came_from(cast):
    first = cast.configuration.latest
    revise(cast.owner, cast.configuration)
    client = signed_in(cast.owner)
    client.post(f"{first.get_absolute_url()}go-back/", {"_after": "2"})
    assert Revision.objects.get(number=3).note == ""
    revisions = client.get(f"{cast.configuration.get_absolute_url()}revisions/")
    assert "Based on revision 1" in revisions.text


def test_a_note_that_was_stored_is_shown_as_it_is(cast):
    revision = Revision(note="Back to revision 1", copied_from=cast.configuration.latest)
    assert revision.shown_note == "Back to revision 1"
