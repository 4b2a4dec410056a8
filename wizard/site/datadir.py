"""What the data folder holds beside the database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret_key(folder: Path) -> str:
    """The installation's own key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as fresh:
            fresh.write(secrets.token_urlsafe(50))
            fresh.flush()
            # A link appears whole or not at all, so two first starts agree on one key.
            with suppress(FileExistsError):
                os.link(fresh.name, path)
    return path.read_text().strip()
