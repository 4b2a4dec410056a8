"""Collects the static files, with a hash in each name so that browsers can keep them for ever."""

from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Large files that packages ship and no page loads. Compressing them would double the time to start.
UNUSED_FILES = [
    "*.map",
    "bootstrap/css/bootstrap-*",
    "bootstrap/css/bootstrap.css",
    "bootstrap/css/bootstrap.rtl.*",
    "bootstrap/js/*",
    "django_htmx/ext/*",
    "django_htmx/*-4.*",
    "ninja/redoc.*",
]

# The kinds of link in a style sheet that Django rewrites.
CSS_URL, CSS_IMPORT, CSS_SOURCE_MAP = dict(CompressedManifestStaticFilesStorage.patterns)["*.css"]


def collect_static_files() -> None:
    call_command("collectstatic", ignore_patterns=UNUSED_FILES, interactive=False, verbosity=0)


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Leaves links to source maps alone. Django would fail on them, as the maps are left out."""

    patterns = [("*.css", [CSS_URL, CSS_IMPORT])]
