"""The lock files, and the lowest version that pyproject.toml allows of each dependency."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEPENDENCIES = [Requirement(text) for text in PROJECT["dependencies"]]
DTS_EXTRA = [Requirement(text) for text in PROJECT["optional-dependencies"]["dts"]]
LOCK_FILES = sorted((ROOT / "requirements").glob("*.txt"))


def pinned(name):
    """Return the version of each package in a lock file."""
    text = (ROOT / "requirements" / name).read_text()
    pins = re.findall(r"^([\w.-]+)==(\S+)", text, flags=re.MULTILINE)
    return {package: Version(version) for package, version in pins}


@pytest.mark.parametrize("dependency", DEPENDENCIES + DTS_EXTRA, ids=str)
def test_each_dependency_has_a_floor_which_is_the_version_that_is_tested(dependency):
    floors = [Version(each.version) for each in dependency.specifier if each.operator == ">="]
    assert floors == [pinned("lowest.txt")[dependency.name]]
    lock_file = "run.txt" if dependency in DEPENDENCIES else "dev.txt"
    assert pinned(lock_file)[dependency.name] in dependency.specifier


def test_what_make_run_and_the_container_install_has_no_cloud_sdk():
    assert [name for name in pinned("run.txt") if name.startswith("alibabacloud")] == []


@pytest.mark.parametrize("file", LOCK_FILES, ids=lambda file: file.name)
def test_a_lock_file_holds_only_versions_and_names_no_registry(file):
    for line in file.read_text().splitlines():
        assert re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line)
