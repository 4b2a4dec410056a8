from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, SetPasswordForm
from django.db.models import QuerySet

from wizard.accounts.models import Team, User
from wizard.site.text import Line

PASSWORD_HELP = "At least 8 characters, and not a common password."


def teams_of(person: User) -> QuerySet[Team]:
    """The teams whose tokens this person may manage."""
    return Team.objects.all() if person.is_superuser else person.teams.all()


class JoinForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": "Letters, digits and @ . + - _",
            "email": "Optional. Used only to tell you about reviews.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text, self.fields["password2"].help_text = PASSWORD_HELP, ""

    def clean_username(self) -> Any:
        return User.normalize_username(self.cleaned_data["username"])


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm):
    old_password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    field_order = ["old_password"]

    def clean_old_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["old_password"]):
            raise forms.ValidationError("That is not your current password.")


class InviteForm(forms.Form):
    label = Line(
        label="Who is it for?",
        max_length=150,
        help_text="A reminder for you. They choose their own username.",
    )
    reviewer = forms.BooleanField(label="Reviewer: may approve others' work", required=False)
    admin = forms.BooleanField(label="Admin: also manages people and teams", required=False)
    teams = forms.ModelMultipleChoiceField(
        Team.objects.all(), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        if not Team.objects.exists():
            self.fields["teams"].widget = forms.MultipleHiddenInput()


class TokenForm(forms.Form):
    name = Line(max_length=80, label="What is it for?")
    team = forms.ModelChoiceField(
        Team.objects.none(),
        required=False,
        label="Whose is it?",
        empty_label="Mine: it acts as me",
        help_text="A team's token only reads, and keeps working when people leave.",
    )

    def __init__(self, person: User, data: Any = None) -> None:
        super().__init__(data)
        self.fields["team"].queryset = teams_of(person)  # type: ignore[attr-defined]
