from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from wizard.accounts.models import Team, User
from wizard.accounts.viewer import zone_named
from wizard.core.values.timestamp import zone_names
from wizard.library.listing import ARCHIVED, Search
from wizard.library.models import Level, State
from wizard.site.text import Line, Prose
from wizard.vendors import products

MAX_ID = 2**63 - 1


class SaveForm(forms.Form):
    name = Line(max_length=120)
    description = Prose(max_length=2000, required=False)
    note = Line(max_length=200, required=False, label="Note on this revision")


class ShareForm(forms.Form):
    holder = forms.ChoiceField(label="Person or team")
    level = forms.TypedChoiceField(
        label="Access",
        coerce=int,
        choices=[(each.value, each.label) for each in (Level.VIEW, Level.EDIT)],
    )

    def __init__(self, owner: User, data: Any = None) -> None:
        super().__init__(data)
        teams = {f"team-{team.pk}": team for team in Team.objects.all()}
        others = User.objects.filter(is_active=True).exclude(pk=owner.pk)
        people = {f"person-{person.pk}": person for person in others}
        self.holders: dict[str, User | Team] = {**teams, **people}
        groups = (("Teams", teams), ("People", people))
        choices = [
            (title, [(k, str(v)) for k, v in group.items()]) for title, group in groups if group
        ]
        self.fields["holder"].choices = [("", "Choose…"), *choices]  # type: ignore[attr-defined]

    def clean_holder(self) -> User | Team:
        return self.holders[self.cleaned_data["holder"]]


class LinkForm(forms.Form):
    days = forms.TypedChoiceField(
        label="A new link lasts",
        coerce=int,
        choices=[(7, "For 7 days"), (1, "For a day"), (30, "For 30 days"), (0, "Until revoked")],
    )

    def expiry(self) -> datetime | None:
        days = self.cleaned_data["days"]
        return timezone.now() + timedelta(days=days) if days else None


def _databases(fact: str) -> list[tuple[str, str]]:
    choices = (c for each in products() if fact in each.facts for c in each.facts[fact].choices)
    labels = {choice.value: choice.label for choice in reversed(list(choices))}
    return [("", "Any"), *sorted(labels.items(), key=lambda item: item[1].lower())]


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=200)
    source = forms.ChoiceField(required=False, choices=lambda: _databases("source"))
    dest = forms.ChoiceField(
        label="Destination", required=False, choices=lambda: _databases("dest")
    )
    owner = forms.ModelChoiceField(User.objects.all(), required=False, empty_label="Anyone")
    team = forms.ModelChoiceField(Team.objects.all(), required=False, empty_label="Any")
    state = forms.ChoiceField(
        required=False, choices=[("", "Not archived"), *State.choices, (ARCHIVED, "Archived")]
    )
    before = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)

    def search(self) -> Search:
        """What is wrong with a filter is shown beside it, and that filter is left off."""
        self.is_valid()
        given = {name: getattr(value, "pk", value) for name, value in self.cleaned_data.items()}
        return Search(text=given.pop("q", ""), **given)


class Moment(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        if value and not 1970 <= value.year < 9999:
            raise forms.ValidationError("Enter a time from 1970 on.")


class RangeForm(forms.Form):
    """Read with the chosen zone active. It starts as the last seven days."""

    start = Moment(label="From", required=False)
    end = Moment(label="To", required=False)
    zone = forms.ChoiceField(
        label="Time zone", choices=lambda: [(z, z) for z in zone_names().values()]
    )

    def __init__(self, query: dict[str, Any], own_zone: str) -> None:
        self.zone_info = zone_named(query.get("zone", own_zone))
        now = timezone.now().astimezone(self.zone_info)
        # With their offsets, these are not ambiguous in the hour that the clocks go back.
        week = {"start": now.astimezone(UTC) - timedelta(days=7), "end": now}
        super().__init__(week | query | {"zone": self.zone_info.key})

    def clean(self) -> dict[str, Any]:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end and end < start:
            self.add_error("end", "The end is before the start.")
        return self.cleaned_data
