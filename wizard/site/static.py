"""Serves the few files that we use from other packages, and none of their thousands of others."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from whitenoise.storage import CompressedManifestStaticFilesStorage

# A package, and the patterns of the files that we use from its static/ folder.
USED = {
    "bootstrap": ["bootstrap/css/bootstrap.min.css"],
    "django.contrib.admin": ["admin/css/*", "admin/img/*", "admin/js/**/*.js"],
    "django_htmx": ["django_htmx/htmx-2.min.js"],
    "ninja": ["ninja/favicon.*", "ninja/swagger-ui.css", "ninja/swagger-ui-*.js"],
}


class PackageFinder(BaseFinder):
    def __init__(self) -> None:
        self.files: dict[str, FileSystemStorage] = {}
        for package, patterns in USED.items():
            spec = find_spec(package)
            assert spec is not None and spec.origin is not None  # noqa: PT018
            root = Path(spec.origin).parent / "static"
            found = (
                path
                for pattern in patterns
                for path in root.glob(pattern)
                if path.is_file() and "i18n" not in path.parts
            )
            names = (path.relative_to(root).as_posix() for path in found)
            self.files |= dict.fromkeys(names, FileSystemStorage(root))

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if path not in self.files:
            return []
        found = self.files[path].path(path)
        return [found] if find_all else found

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        return iter(self.files.items())


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Rewrite url() in CSS and nothing else: source maps are not among the files that we serve.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:2]),)
