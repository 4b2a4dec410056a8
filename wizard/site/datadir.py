"""What the data folder holds beside the database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret_key(folder: Path) -> str:
    """Return the installation's own key. It is made on first use, for its owner's eyes only."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as new_file:
            new_file.write(secrets.token_urlsafe(50))
            new_file.flush()
            # A link appears whole or not at all, so two first starts agree on one key.
            with suppress(FileExistsError):
                os.link(new_file.name, path)
    return path.read_text().strip()
