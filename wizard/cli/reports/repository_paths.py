"""GitHub finds a file by its path from the repository's root, with no link in it."""

from os.path import realpath
from pathlib import Path

from wizard.cli.files import is_repository
from wizard.sources.files import Repository


def path_in_repository(path: str) -> Path:
    """Return the path from the root of the current repository, or else of the file's own.

    With no repository it is from the current folder and, outside that too, absolute.
    """
    if path == "-":
        return Path(path)
    real = Path(realpath(path))
    here = Repository(Path()).root
    own = Repository(real).root
    repositories = [root for root in (here, own) if is_repository(root)]
    for root in (*repositories, here):
        if real.is_relative_to(root):
            return real.relative_to(root)
    return real
