"""People and teams, and the audit log, in Django's admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.html import format_html

from wizard.accounts import actions
from wizard.accounts.audit import record
from wizard.accounts.models import AuditEvent, OneTimeLink, Team, User
from wizard.accounts.viewer import viewer_of

admin.site.unregister(Group)


def _actor(request: HttpRequest) -> User:
    viewer = viewer_of(request)
    assert viewer
    return viewer


class Audited(admin.ModelAdmin):  # type: ignore[type-arg]
    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        values = ((name, form.cleaned_data[name]) for name in form.changed_data)
        said = (f"{n}: {', '.join(map(str, v)) if hasattr(v, 'model') else v}" for n, v in values)
        action = f"{'changed' if change else 'added'} the {self.opts.verbose_name}"
        record(_actor(request), action, f"{form.instance} ({'; '.join(said)})")


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class PersonAdmin(Audited):
    """People join by invitation, and are deactivated in place of being deleted."""

    list_display = ["username", "email", "is_active", "is_reviewer", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_reviewer", "is_superuser", "teams"]
    search_fields = ["username", "email"]
    fields = ["username", "email", "is_active", "is_reviewer", "is_superuser", "teams"]
    filter_horizontal = ["teams"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Nobody shuts themselves out, so there is always an admin left.
        return ["username", *(["is_active", "is_superuser"] if obj == request.user else [])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save(update_fields=["email", "is_active", "is_reviewer", "is_superuser", "is_staff"])
        if "is_active" in form.changed_data and not obj.is_active:
            actions.end_access(actor=_actor(request), person=obj)
        elif "is_superuser" in form.changed_data and not obj.is_superuser:
            for link in OneTimeLink.objects.live().filter(created_by=obj):
                actions.cancel_link(actor=_actor(request), link=link)


class TeamForm(forms.ModelForm):  # type: ignore[type-arg]
    members = forms.ModelMultipleChoiceField(
        User.objects.all(), required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = Team
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["members"] = list(self.instance.members.all())


@admin.register(Team)
class TeamAdmin(Audited):
    form = TeamForm
    actions = None

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        form.instance.members.set(form.cleaned_data["members"])
        super().save_related(request, form, formsets, change)

    def delete_model(self, request: HttpRequest, obj: Team) -> None:
        record(_actor(request), "deleted the team", obj)
        super().delete_model(request, obj)


@admin.register(AuditEvent)
class AuditAdmin(ReadOnly):
    list_display = ["at", "actor", "action", "subject", "link"]
    search_fields = ["actor", "action", "subject"]

    def link(self, event: AuditEvent) -> str:
        return event.page and format_html('<a href="{}">Open</a>', event.page)
