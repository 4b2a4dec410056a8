"""Turn each audit event's English `action` and `subject` into a kind, target IDs and data."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

CONFIGURATION = r"(?P<configuration>.*) \(#(?P<id>\d+)\)"
REVISION = rf"revision (?P<revision>\d+) of {CONFIGURATION}"
PERSON = r"(?P<person>\S+)"
TEAM = r"(?P<team>.*)"
LABEL = r"(?P<label>.*)"
LEVEL = r"can (?P<level>view|edit)"
PERSON_CHANGES = (
    r"(?:email: (?P<email>.*?)(?:; )?)?"
    r"(?:is_active: (?P<is_active>True|False)(?:; )?)?"
    r"(?:is_reviewer: (?P<is_reviewer>True|False)(?:; )?)?"
    r"(?:is_superuser: (?P<is_superuser>True|False)(?:; )?)?"
    r"(?:teams: (?P<teams>.*))?"
)
TEAM_CHANGES = r"(?:name: (?P<name>(?P=team))(?:; )?)?(?:members: (?P<members>[^()]*))?"
CHANGED_FIELDS = ["email", "is_active", "is_reviewer", "is_superuser", "teams", "name", "members"]
KINDS_WITH_CHANGES = ["person-changed", "team-added", "team-changed"]

OLD_CONFIGURATION = "{configuration} (#{id})"
OLD_REVISION = "revision {revision} of {configuration} (#{id})"
OLD_ROLES = {"member": "", "reviewer": " as a reviewer", "admin": " as an admin"}

# The kind, the old action, the pattern that reads the old subject, and the template that writes it.
# Of the rows for one action, the first that matches is used.
# fmt: off
EVENTS = [
    ("invited", "invited", r"(?P<label>.*?)(?: as an? (?P<role>admin|reviewer))?", "{label}{role}"),
    ("invitation-cancelled", "cancelled", f"Invitation for {LABEL}", "Invitation for {label}"),
    ("reset-cancelled", "cancelled", f"Password reset for {PERSON}", "Password reset for {person}"),
    ("first-admin-link-cancelled", "cancelled", "First Admin for ", "First Admin for "),
    ("joined", "joined", f"by the invitation for {LABEL}", "by the invitation for {label}"),
    ("joined-as-first-admin", "joined", "as the first admin", "as the first admin"),
    ("reset-offered", "offered a password reset to", PERSON, "{person}"),
    ("password-reset", "reset the password of", PERSON, "{person}"),
    ("password-changed", "changed the password of", PERSON, "{person}"),
    ("person-changed", "changed the person", rf"{PERSON} \({PERSON_CHANGES}\)", "{person} ({changes})"),
    ("person-deactivated", "deactivated", PERSON, "{person}"),
    ("team-added", "added the team", rf"{TEAM} \({TEAM_CHANGES}\)", "{team} ({changes})"),
    ("team-changed", "changed the team", rf"{TEAM} \({TEAM_CHANGES}\)", "{team} ({changes})"),
    ("team-deleted", "deleted the team", TEAM, "{team}"),
    # These subjects do not say whether the holder is a team. `Converter.identify_token` decides.
    ("token-created", "created the token", r"(?P<token>.*) for (?P<holder>.*)", "{token} for {person}"),
    ("team-token-created", "created the token", None, "{token} for {team}"),
    ("token-revoked", "revoked the token", r"(?P<token>.*) of (?P<holder>.*)", "{token} of {person}"),
    ("team-token-revoked", "revoked the token", None, "{token} of {team}"),
    ("saved", "saved", REVISION, OLD_REVISION),
    ("archived", "archived", CONFIGURATION, OLD_CONFIGURATION),
    ("restored", "restored", CONFIGURATION, OLD_CONFIGURATION),
    ("shared-with-person", "shared", f"{CONFIGURATION} with {PERSON}: {LEVEL}", OLD_CONFIGURATION + " with {person}: can {level}"),
    ("shared-with-team", "shared", f"{CONFIGURATION} with the team {TEAM}: {LEVEL}", OLD_CONFIGURATION + " with the team {team}: can {level}"),
    ("unshared-with-person", "unshared", f"{CONFIGURATION} with {PERSON}", OLD_CONFIGURATION + " with {person}"),
    ("unshared-with-team", "unshared", f"{CONFIGURATION} with the team {TEAM}", OLD_CONFIGURATION + " with the team {team}"),
    ("link-created", "created", f"a link to {CONFIGURATION}", f"a link to {OLD_CONFIGURATION}"),
    ("link-revoked", "revoked", f"a link to {CONFIGURATION}", f"a link to {OLD_CONFIGURATION}"),
    ("link-followed", "followed", f"a link to {CONFIGURATION}", f"a link to {OLD_CONFIGURATION}"),
    ("submitted", "submitted", REVISION, OLD_REVISION),
    ("commented", "commented on", REVISION, OLD_REVISION),
    ("approved", "approved", REVISION, OLD_REVISION),
    ("changes-requested", "requested changes to", REVISION, OLD_REVISION),
    ("withdrawn", "withdrew", REVISION, OLD_REVISION),
    ("replaced", "withdrew", None, OLD_REVISION),
    ("approval-revoked", "revoked the approval of", REVISION, OLD_REVISION),
]
# fmt: on
TARGETS = [
    "target_person",
    "target_team",
    "target_token",
    "target_link",
    "target_configuration",
    "target_submission",
]
BATCH_SIZE = 500


def newest_first(apps: Apps) -> Iterator[Any]:
    """Yield each event. They are fetched in batches, so that the caller can save them."""
    rows = apps.get_model("accounts", "AuditEvent").objects.order_by("-pk")
    batch = list(rows[:BATCH_SIZE])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__lt=batch[-1].pk)[:BATCH_SIZE])


def parse(action: str, subject: str) -> tuple[str, dict[str, Any]]:
    """Return the kind of an old event, and the parts of its subject by name."""
    for kind, old_action, pattern, _ in EVENTS:
        if old_action != action or pattern is None:
            continue
        match = re.fullmatch(pattern, subject, re.DOTALL)
        if match:
            parts = match.groupdict()
            return kind, {name: text for name, text in parts.items() if text is not None}
    return "unparsed", {"action": action, "subject": subject}


def take_changes(data: dict[str, Any]) -> dict[str, Any]:
    """Remove the changed fields from `data`, and return them with their proper types."""
    changes = {}
    for field in CHANGED_FIELDS:
        if field not in data:
            continue
        text = data.pop(field)
        if field.startswith("is_"):
            changes[field] = text == "True"
        elif field in ("teams", "members"):
            changes[field] = text.split(", ") if text else []
        else:
            changes[field] = text
    return changes


class Converter:
    """Converts old events. It must get them newest first, to follow the names of teams."""

    def __init__(self, apps: Apps) -> None:
        self.tokens = apps.get_model("accounts", "Token").objects
        self.person_ids = dict(
            apps.get_model("accounts", "User").objects.values_list("username", "pk")
        )
        self.team_ids = dict(apps.get_model("accounts", "Team").objects.values_list("name", "pk"))

    def convert(self, event: Any) -> None:
        event.kind, data = parse(event.kind, event.subject)
        event.data = data
        if "id" in data:
            event.target_configuration = int(data.pop("id"))
        if "revision" in data:
            data["revision"] = int(data["revision"])
        review_page = re.fullmatch(r"/review/(\d+)/", event.page)
        if review_page:
            event.target_submission = int(review_page[1])

        if event.kind == "invited":
            data.setdefault("role", "member")
        elif event.kind in ("joined", "joined-as-first-admin"):
            data["person"] = event.actor
        elif event.kind in ("token-created", "token-revoked"):
            self.identify_token(event)
        elif event.kind in KINDS_WITH_CHANGES:
            data["changes"] = take_changes(data)

        if "person" in data:
            event.target_person = self.person_ids.get(data["person"])
        if "team" in data and event.target_team is None:
            event.target_team = self.team_ids.get(data["team"])
        if "name" in data.get("changes", {}):
            # The team got its name here. In older events, that name may be another team's.
            self.team_ids.pop(data["team"], None)

    def identify_token(self, event: Any) -> None:
        """Tell the token's name from its holder's. Either can hold the word that joins them."""
        if event.kind == "token-created":
            time_field = "created_at"
            joint = " for "
        else:
            time_field = "revoked_at"
            joint = " of "
        holder = event.data.pop("holder")
        is_personal = holder == event.actor

        # The token was written just before its event. It is gone only if its team was deleted.
        just_before = {f"{time_field}__range": (event.at - timedelta(seconds=1), event.at)}
        for token in self.tokens.filter(**just_before).order_by(f"-{time_field}"):
            if event.subject.startswith(token.name + joint):
                holder = event.subject.removeprefix(token.name + joint)
                is_personal = token.team_id is None
                event.data["token"] = token.name
                event.target_token = token.pk
                event.target_team = token.team_id
                break

        if is_personal:
            event.data["person"] = holder
        else:
            event.data["team"] = holder
            event.kind = f"team-{event.kind}"


def prose_to_data(apps: Apps, schema_editor: object) -> None:
    converter = Converter(apps)
    for event in newest_first(apps):
        converter.convert(event)
        event.save(update_fields=["kind", "data", *TARGETS])


def write_changes(changes: dict[str, Any]) -> str:
    parts = []
    for field in CHANGED_FIELDS:
        if field in changes:
            value = changes[field]
            if isinstance(value, list):
                value = ", ".join(value)
            parts.append(f"{field}: {value}")
    return "; ".join(parts)


def write_prose(event: Any) -> None:
    if event.target_submission:
        event.page = f"/review/{event.target_submission}/"
    elif event.kind == "saved":
        event.page = (
            f"/configurations/{event.target_configuration}/revisions/{event.data['revision']}/"
        )

    places = {"id": event.target_configuration, **event.data}
    places["role"] = OLD_ROLES[event.data.get("role", "member")]
    places["changes"] = write_changes(event.data.get("changes", {}))
    for kind, action, _, template in EVENTS:
        if kind == event.kind:
            event.kind = action
            event.subject = template.format(**places)
            return
    # It is unparsed, or of a kind that came after this migration.
    event.kind = event.data.get("action", event.kind)
    event.subject = event.data.get("subject", "")


def data_to_prose(apps: Apps, schema_editor: object) -> None:
    """Go back. Restoring an older backup does so before it loads the rows."""
    for event in newest_first(apps):
        write_prose(event)
        event.save(update_fields=["kind", "subject", "page"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_sharedkey")]

    operations = [
        migrations.RenameField("auditevent", old_name="action", new_name="kind"),
        migrations.AddField("auditevent", "data", models.JSONField(default=dict)),
        *[
            migrations.AddField("auditevent", name, models.BigIntegerField(null=True))
            for name in TARGETS
        ],
        # On the way back, this lets the column be added to a table that has rows.
        migrations.AlterField("auditevent", "subject", models.TextField(blank=True)),
        migrations.RunPython(prose_to_data, data_to_prose),
        migrations.RemoveField("auditevent", "subject"),
        migrations.RemoveField("auditevent", "page"),
    ]
