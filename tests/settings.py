"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["WIZARD_DATA_DIR"] = tempfile.mkdtemp(prefix="wizard-tests-")
atexit.register(shutil.rmtree, os.environ["WIZARD_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # quick
if not POSTGRES:  # noqa: F405
    # A file, so that threads meet real locks and a test can search its bytes.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # noqa: F405
