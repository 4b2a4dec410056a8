"""People, tokens, shares and links give the access that they gave before, and no more."""

import pytest

from tests.released.recorded import CONFIGURATIONS, DEACTIVATED, EXPECTED, PEOPLE

ACTIVE_PEOPLE = [name for name, person in PEOPLE.items() if person["active"]]
INVITATIONS = EXPECTED["invitations"]
SHORT_LINKS = EXPECTED["short_links"]
LINK_FOLLOWER = "lindani"


def ids_that_open(client, path):
    """Return the old configurations for which `path` answers 200."""
    ids = []
    for configuration in CONFIGURATIONS.values():
        response = client.get(path.format(id=configuration["id"]))
        assert response.status in (200, 403, 404)
        if response.status == 200:
            ids.append(configuration["id"])
    return ids


@pytest.mark.parametrize("username", ACTIVE_PEOPLE)
def test_person_signs_in_and_has_the_same_access(site, username):
    expected = PEOPLE[username]
    client = site.person(username)

    assert ids_that_open(client, "/configurations/{id}/") == expected["may_view"]
    assert ids_that_open(client, "/review/submit/{id}/") == expected["may_edit"]

    manages_people = client.get("/accounts/people/").status == 200
    assert manages_people == expected["admin"]


def test_deactivated_person_cannot_sign_in(site):
    assert site.signed_in[DEACTIVATED] is None


def test_team_token_reads_only_what_is_shared_with_the_team(site):
    readable = ids_that_open(site.api("team"), "/api/v1/configurations/{id}")
    assert readable == EXPECTED["team"]["may_view"]


@pytest.mark.parametrize("token", ["revoked", "revoked_team", "of_deactivated_person"])
def test_ended_token_is_refused(site, token):
    assert site.api(token).get("/api/v1/configurations").status == 401


@pytest.mark.parametrize("name", ["until_revoked", "until_2126"])
def test_short_link_leads_to_its_configuration(site, name):
    link = SHORT_LINKS[name]
    response = site.person(LINK_FOLLOWER).get(link["path"])
    assert response.status == 302
    assert response.headers["Location"] == f"/configurations/{link['configuration']}/"


@pytest.mark.parametrize("name", ["revoked", "expired"])
def test_ended_short_link_is_refused(site, name):
    response = site.person(LINK_FOLLOWER).get(SHORT_LINKS[name]["path"])
    assert response.status == 404


@pytest.mark.parametrize("name", ["used", "cancelled", "expired", "of_former_admin"])
def test_ended_invitation_is_refused(site, name):
    assert site.visitor().get(INVITATIONS[name]).status == 404


def test_open_invitation_gives_its_team_and_its_role(site):
    newcomer = site.visitor()
    assert newcomer.get(INVITATIONS["open"]).status == 200

    password = "made-up phrase of a newcomer"
    form = {"username": "nadia", "password1": password, "password2": password}
    assert newcomer.post(INVITATIONS["open"], form).status == 302

    assert ids_that_open(newcomer, "/configurations/{id}/") == EXPECTED["team"]["may_view"]
    # Only a reviewer sees the review of a configuration that is not shared with them.
    last_submission = EXPECTED["submissions"][-1]
    assert last_submission["configuration"] not in EXPECTED["team"]["may_view"]
    assert newcomer.get(last_submission["page"]).status == 200
