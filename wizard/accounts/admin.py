"""People, teams and the audit log in Django's admin. Every change goes through an action."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from wizard.accounts import actions
from wizard.accounts.audit_wording import page_for, sentence_for
from wizard.accounts.models import AuditEvent, Team, User

admin.site.unregister(Group)


def _actor(request: HttpRequest) -> User:
    assert isinstance(request.user, User)  # the admin site lets nobody else in
    return request.user


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class PersonAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """People join by invitation, and are deactivated in place of being deleted."""

    list_display = ["username", "email", "is_active", "is_reviewer", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_reviewer", "is_superuser", "teams"]
    search_fields = ["username", "email"]
    fields = ["username", "email", "is_active", "is_reviewer", "is_superuser", "teams"]
    filter_horizontal = ["teams"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if obj == request.user:  # nobody can end their own access
            return ["username", "is_active", "is_superuser"]
        return ["username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        actions.change_person(actor=_actor(request), person=obj, changes=changes)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Do nothing, because the action has saved the teams too."""


class TeamForm(forms.ModelForm):  # type: ignore[type-arg]
    members = forms.ModelMultipleChoiceField(
        User.objects.all(),
        label=gettext_lazy("Members"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Team
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["members"] = list(self.instance.members.all())


@admin.register(Team)
class TeamAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = TeamForm
    actions = None  # Django's bulk delete would not reach the audit log

    def save_model(self, request: HttpRequest, obj: Team, form: Any, change: bool) -> None:
        actions.save_team(actor=_actor(request), team=obj, members=form.cleaned_data["members"])

    def delete_model(self, request: HttpRequest, obj: Team) -> None:
        actions.delete_team(actor=_actor(request), team=obj)


@admin.register(AuditEvent)
class AuditAdmin(ReadOnlyAdmin):
    list_display = ["at", "actor", "sentence", "link"]
    fields = ["at", "actor", "sentence", "link"]
    search_fields = [
        "actor",
        "kind",
        "=target_configuration",
        "data__configuration",
        "data__person",
        "data__team",
        "data__token",
        "data__label",
        "data__role",
        "data__level",
        "data__changes",
    ]

    @admin.display(description=gettext_lazy("Event"))
    def sentence(self, event: AuditEvent) -> str:
        return sentence_for(event)

    @admin.display(description=gettext_lazy("Link"))
    def link(self, event: AuditEvent) -> str:
        page = page_for(event)
        if not page:
            return ""
        return format_html('<a href="{}">{}</a>', page, gettext("Open"))
