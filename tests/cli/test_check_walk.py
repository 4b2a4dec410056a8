"""The walk of a folder, held against git itself."""

import os
import random
import subprocess
from pathlib import Path

import pytest

from wizard.cli.checking.walk import Skipped, Walked, walk
from wizard.sources.files import Repository

NAMES = ["a", "b", "ab", "a.tf", "b.json", "env", "x y", "#c", "!d", "表", "a ", "[a]"]
LEVELS = [*NAMES[:7], "*", "**", "?", "???", "*.tf", "a*", "[ab]", "[!a]", "\\#c", "\\!d", "表"]
LEVELS += ["a\\ ", "a  ", "\\[a]", "[z-x]", "a**b"]


def git(folder, *arguments):
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "HOME": str(folder)}
    identity = ["-c", "user.name=n", "-c", "user.email=n@example.com"]
    environment = {"PATH": os.environ["PATH"], **settings}
    return subprocess.run(
        ["git", *identity, *arguments], cwd=folder, env=environment, check=True, capture_output=True
    ).stdout


def listed_by_git(folder):
    names = git(folder, "ls-files", "-coz", "--exclude-standard").split(b"\0")
    return sorted(os.fsdecode(name) for name in names if name)


def walked(folder):
    found = [each for each in walk(Repository(Path(folder))) if isinstance(each, Walked)]
    return [os.path.relpath(each.path, folder) for each in found]


def put(path, text=""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def random_rules(chance):
    lines = [chance.choice(["", "# a", "[a", "a\\", "!", "/"])]
    for _ in range(chance.randint(1, 5)):
        levels = "/".join(chance.choices(LEVELS, k=chance.choice([1, 1, 1, 2, 2, 3])))
        lines.append(
            chance.choice(["", "", "!", "/", "!/"]) + levels + chance.choice(["", "", "/"])
        )
    return chance.choice(["\n", "\r\n"]).join(lines)


def random_tree(chance, folder, depth):
    folder.mkdir(exist_ok=True)
    if chance.random() < 0.6:
        (folder / ".gitignore").write_bytes(random_rules(chance).encode())
    for name in chance.sample(NAMES, 6):
        if depth and chance.random() < 0.4:
            random_tree(chance, folder / name, depth - 1)
        else:
            put(folder / name)


@pytest.mark.parametrize("seed", range(int(os.environ.get("TREES", 40))))
def test_the_walk_finds_what_git_lists(tmp_path, seed):
    chance = random.Random(seed)
    git(tmp_path, "init", f"--object-format={chance.choice(['sha1', 'sha256'])}")
    random_tree(chance, tmp_path, 3)
    put(tmp_path / ".git/info/exclude", random_rules(chance))
    files = sorted(p for p in tmp_path.rglob("*") if p.is_file() and ".git" not in p.parts)
    for path in chance.sample(files, 3):
        git(tmp_path, "--literal-pathspecs", "add", chance.choice(["-f", "-fN"]), path)
    git(tmp_path, "update-index", f"--index-version={chance.choice([3, 4])}")
    assert sorted(walked(tmp_path)) == listed_by_git(tmp_path)


def test_the_rules_above_a_folder_count_up_to_the_root_of_the_repository(tmp_path):
    put(tmp_path / ".gitignore", "outside.tf")
    root = tmp_path / "repo"
    put(root / ".gitignore", "*.log\n/envs/prod/old.tf")
    put(root / "envs/.gitignore", "!keep.log")
    git(root, "init")
    put(root / ".git/info/exclude", "mine.tf")
    for name in ("outside.tf", "a.log", "keep.log", "old.tf", "mine.tf"):
        put(root / "envs/prod" / name)
    assert walked(root / "envs/prod") == listed_by_git(root / "envs/prod")
    assert walked(root / "envs/prod") == ["keep.log", "outside.tf"]


def test_a_second_working_tree_has_its_own_index_and_the_common_rules(tmp_path):
    put(tmp_path / "main/forced.tf")
    git(tmp_path / "main", "init")
    put(tmp_path / "main/.git/info/exclude", "*.tf")
    git(tmp_path / "main", "add", "-f", ".")
    git(tmp_path / "main", "commit", "-m", "first")
    git(tmp_path / "main", "worktree", "add", "../second")
    put(tmp_path / "second/local.tf")
    assert walked(tmp_path / "second") == ["forced.tf"]


def test_a_repository_in_another_is_not_entered(tmp_path):
    put(tmp_path / "inner/a.tf")
    put(tmp_path / "b.tf")
    git(tmp_path / "inner", "init")
    roots = {Path(each.path).name: each.repository.root for each in walk(Repository(tmp_path))}
    assert roots == {"b.tf": tmp_path, "a.tf": tmp_path / "inner"}
    git(tmp_path, "init")
    assert walked(tmp_path) == ["b.tf"]
    assert walked(tmp_path / "inner") == ["a.tf"]


def test_downloads_pipes_and_links_to_folders_are_left_out(tmp_path):
    for name in ("z.tf", "m/a.tf", "b/a.tf", ".terraform/a.tf", "m/.terragrunt-cache/a.tf"):
        put(tmp_path / name)
    os.mkfifo(tmp_path / "pipe.json")
    os.mkfifo(tmp_path / ".gitignore")
    (tmp_path / "m/up").symlink_to("..")
    (tmp_path / "zero.json").symlink_to("/dev/zero")
    assert walked(tmp_path) == ["z.tf", "b/a.tf", "m/a.tf"]


def test_a_link_is_followed_only_to_a_file_in_the_repository(tmp_path):
    put(tmp_path / "outside.tf")
    root = tmp_path / "repo"
    put(root / "real.tf")
    put(root / ".git/config")
    targets = {"in": "real.tf", "out": "../outside.tf", "git": ".git/config", "loop": "loop"}
    for name, target in targets.items():
        (root / name).symlink_to(target)
    skipped = [Path(each.path).name for each in walk(Repository(root)) if isinstance(each, Skipped)]
    assert (walked(root), skipped) == (["in", "real.tf"], ["git", "loop", "out"])


def test_a_tree_may_be_deeper_than_pythons_stack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders = ["d/" * depth for depth in range(1, 1200)]
    for folder in folders:
        Path(folder).mkdir()
    deepest = Path(folders[-1], "a.tf")
    deepest.touch()
    try:
        assert walked(".") == [str(deepest)]
    finally:  # pytest's own clean-up is recursive
        deepest.unlink()
        for folder in reversed(folders):
            Path(folder).rmdir()


def test_a_damaged_index_tracks_nothing(tmp_path):
    put(tmp_path / "a.tf")
    put(tmp_path / "b.tf")
    put(tmp_path / ".git/info/exclude", "a.tf")
    (tmp_path / ".git/index").write_bytes(b"DIRC\0\0\0\2\xff\xff\xff\xff" + b"x" * 99)
    assert walked(tmp_path) == ["b.tf"]
