from django.urls import URLPattern, URLResolver, include, path

import wizard.builder.urls  # noqa: F401 - registers the product converter
from wizard.library.views import browse, edit, export, history, manage, save, sign_in, tags

revision = [
    path("", browse.overview, name="revision"),
    path("edit/", edit.edit, name="edit-revision"),
    path("export/", export.export, name="export-revision"),
    path("duplicate/", manage.duplicate, name="duplicate"),
    path("go-back/", manage.go_back, name="go-back"),
]
configuration: list[URLPattern | URLResolver] = [
    path("", browse.overview, name="configuration"),
    path("revisions/", browse.revisions, name="revisions"),
    path("revisions/<int:number>/", include(revision)),
    path("diff/", browse.difference, name="difference"),
    path("history/", history.history, name="history"),
    path("tags/", tags.change_tags, name="change-tags"),
    path("archive/", manage.archive, name="archive"),
    path("share/", manage.share, name="share"),
    path("share/<int:grant_id>/remove/", manage.unshare, name="unshare"),
    path("links/", manage.create_link, name="create-link"),
    path("links/<int:link_id>/revoke/", manage.revoke_link, name="revoke-link"),
    path("", include("wizard.library.drift.urls")),
    path("", include("wizard.library.runs.urls")),
]
urlpatterns = [
    path("configurations/", browse.configurations, name="configurations"),
    path("configurations/<int:pk>/", include(configuration)),
    path("configurations/save/<product:product>/<slug:fmt>/", save.save, name="save"),
    path(
        "configurations/save/<product:product>/<slug:fmt>/confirm/",
        save.confirm,
        name="confirm-save",
    ),
    path(
        "configurations/sign-in/<product:product>/<slug:fmt>/",
        sign_in.sign_in_with_draft,
        name="sign-in-with-draft",
    ),
    path("s/<slug:code>", manage.follow_link, name="shared"),
]
