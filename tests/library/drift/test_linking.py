"""Linking a configuration to the task that it created."""

import pytest

from tests.factories import approve, create, revise, signed_in, submit, with_token
from tests.library.drift.reporting import (
    JOB,
    REGION,
    address,
    approved_change,
    change_of,
    link,
    read,
    unlink,
    watched,
)
from tests.review.pages import as_words
from wizard.accounts.audit_wording import sentence_for
from wizard.accounts.models import AuditEvent
from wizard.builder.working_copy import load_working_copy
from wizard.library import actions
from wizard.library.drift.models import TaskLink
from wizard.library.models import Configuration

LINKED = {"region": REGION, "job_id": JOB}


def test_a_link_changes_no_revision_approval_or_export(cast):
    approve(cast)
    client = with_token(cast.editor)

    def texts():
        paths = ["/approval", "/export?as=string", "/export"]
        replies = [client.get(address(cast.configuration, path)) for path in paths]
        assert {reply.status_code for reply in replies} == {200}
        return [reply.content for reply in replies]

    before = texts()
    assert read(client, cast.configuration)["drift"] is None
    link(client, cast.configuration)
    after = read(client, cast.configuration)
    assert (after["link"], after["running_tasks"]) == (LINKED, [LINKED])
    assert (after["latest_revision"], after["state"]) == (1, "approved")
    assert (after["drift"]["state"], after["drift"]["checked_at"]) == ("not-checked", None)
    assert texts() == before


def test_each_change_is_audited_once(cast):
    client = with_token(cast.editor)
    for job_id in ("one", "one", "two"):
        assert link(client, cast.configuration, job_id=job_id).status_code == 200
    for _ in range(2):
        assert unlink(client, cast.configuration).json()["link"] is None
    name = f"Orders (#{cast.configuration.pk})"
    events = AuditEvent.objects.filter(kind__startswith="task-").order_by("pk")
    assert [sentence_for(event) for event in events] == [
        f"editor linked {name} to the task one in cn-hangzhou.",
        f"editor linked {name} to the task two in cn-hangzhou.",
        f"editor unlinked {name} from the task two in cn-hangzhou.",
    ]


@pytest.mark.parametrize(
    ("region", "job_id"),
    [
        (" CN-Hangzhou\r\n", f"\ufeff{JOB}\u200b "),
        ('"cn-hangzhou",', f'"DtsJobId": "{JOB}",'),
        ('region = "cn-hangzhou"', f"Task ID：{JOB}"),
        ("ｃｎ－ｈａｎｇｚｈｏｕ", f"`{JOB}`"),
    ],
)
def test_values_are_taken_as_pasted(cast, region, job_id):
    assert link(with_token(cast.owner), cast.configuration, region, job_id).json()["link"] == LINKED


@pytest.mark.parametrize(
    ("region", "job_id", "said"),
    [
        ("China (Hangzhou)", JOB, "not its name"),
        ("Singapore", JOB, "not its name"),
        (REGION, "one, two", "one job ID"),
        (REGION, "$(reboot)", "one job ID"),
        (REGION, "https://console.example/sync/abc", "address"),
        (REGION, "x" * 101, "at most 100"),
        (REGION, "password=hunter2x", "password"),
        (REGION, "a\0b", "Null"),
        (REGION, " ", "required"),
    ],
)
def test_a_wrong_value_is_named_and_the_link_stays(cast, region, job_id, said):
    client = with_token(cast.owner)
    link(client, cast.configuration)
    reply = link(client, cast.configuration, region, job_id)
    assert reply.status_code == 400
    assert said in reply.json()["detail"]
    assert read(client, cast.configuration)["link"] == LINKED


def test_the_page_keeps_what_was_typed(cast):
    typed = {"region": "China (Hangzhou)", "job_id": JOB}
    page = signed_in(cast.editor).post(f"{cast.configuration.get_absolute_url()}link-task/", typed)
    assert 'value="China (Hangzhou)"' in page.text
    assert f'value="{JOB}"' in page.text
    assert "not its name" in page.text


def test_what_cannot_be_linked(cast):
    client = with_token(cast.owner)
    other_vendor = create(cast.owner, fmt="huawei-kafka", route="")
    actions.set_archived(actor=cast.owner, configuration=cast.configuration, archived=True)
    for configuration in (approved_change(cast), other_vendor, cast.configuration):
        assert link(client, configuration).status_code == 409
        page = signed_in(cast.owner).get(configuration.get_absolute_url())
        assert "link-task/" not in page.text
    assert not TaskLink.objects.exists()


def test_a_copy_has_no_link(cast):
    client = watched(cast)
    signed_in(cast.editor).post(f"{cast.configuration.latest.get_absolute_url()}duplicate/")
    copy = read(client, Configuration.objects.get(owner=cast.editor))
    assert (copy["link"], copy["drift"]) == (None, None)


def test_a_link_waits_for_an_approval(cast):
    reply = link(with_token(cast.owner), cast.configuration).json()
    assert (reply["running_tasks"], reply["drift"]["state"]) == ([], "not-checked")


def test_the_job_id_of_a_bought_instance_counts_until_another_is_linked(cast):
    bought = create(cast.owner, details={"region": "CN-Hangzhou", "job-id": "bought"})
    approve(cast, bought)
    client = with_token(cast.owner)
    own = [{"region": REGION, "job_id": "bought"}]
    assert read(client, bought)["running_tasks"] == own
    assert link(client, bought).json()["running_tasks"] == [LINKED]
    assert unlink(client, bought).json()["running_tasks"] == own


@pytest.mark.parametrize(("named", "checked"), [("own", "own"), ("", JOB)])
def test_a_later_change_goes_by_its_own_job_id_once_it_is_approved(cast, named, checked):
    client = watched(cast)
    revise(cast.owner, cast.configuration, **change_of(named))
    assert read(client, cast.configuration)["running_tasks"] == [LINKED]
    approve(cast)
    assert read(client, cast.configuration)["running_tasks"] == [LINKED | {"job_id": checked}]
    page = as_words(signed_in(cast.owner).get(cast.configuration.get_absolute_url()).text)
    assert ("is not used" in page) == bool(named)
    assert unlink(client, cast.configuration).json()["link"] is None


def test_a_change_starts_with_the_linked_task(cast):
    details = {"region": "cn-beijing", "job-id": "bought", "instance-id": "its-instance"}
    bought = create(cast.owner, details=details)
    link(with_token(cast.owner), bought)
    page = signed_in(cast.owner).get(f"{bought.latest.get_absolute_url()}edit/?change")
    context = page.context
    task = load_working_copy(context["route"], context["draft"], context["parked"]).task
    assert task.draft(task.product.identity).opened == {"region": REGION, "job-id": JOB}


@pytest.mark.parametrize("few_matches", [1000, 1])
@pytest.mark.parametrize(
    "query", [f"job_id={JOB.upper()}", "region=CN-hangzhou", "q=orders+967V16", "q=hangzhou"]
)
def test_the_list_finds_a_link_and_the_queue_does_not(cast, query, few_matches, monkeypatch):
    monkeypatch.setattr("wizard.library.drift.finding.FEW_MATCHES", few_matches)
    create(cast.owner, "Orders too")
    submission = submit(cast.owner, cast.configuration)
    client = with_token(cast.owner)
    link(client, cast.configuration)

    def rows(person, path):
        return signed_in(person).get(f"{path}?{query}").context["rows"]

    assert rows(cast.viewer, "/configurations/") == [cast.configuration]
    assert rows(cast.reviewer, "/configurations/") == []
    assert rows(cast.reviewer, "/review/") == []
    for path in ("/review/", submission.get_absolute_url()):
        assert JOB not in signed_in(cast.reviewer).get(path).text
    revise(cast.owner, cast.configuration)
    assert rows(cast.viewer, "/configurations/") == [cast.configuration]
    unlink(client, cast.configuration)
    assert rows(cast.viewer, "/configurations/") == []
