"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["WIZARD_DATA_DIR"] = tempfile.mkdtemp(prefix="wizard-tests-")
atexit.register(shutil.rmtree, os.environ["WIZARD_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
