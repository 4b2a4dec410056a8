"""`pull` loses nothing that the folder holds, and writes nowhere else."""

import errno
import json
from pathlib import Path

import pytest

from tests.vendors.dts.live.pulling import add, names_in, pull, pulled


@pytest.mark.parametrize("job_id", ["../up", "a/b", "a\\b", ".hidden", "x" * 300, "a\x1b[2J"])
def test_a_job_id_that_is_no_file_name_is_refused(dts, tmp_path, job_id):
    add(dts, job_id)
    add(dts, "fine")
    result = pull(dts, tmp_path / "tasks")
    assert result.exit_code == 1
    assert [path.name for path in tmp_path.rglob("*")] == ["tasks", "fine.json"]
    assert "cannot be the name of a file" in result.stderr
    assert "\x1b" not in result.output


def test_job_ids_that_differ_only_in_letter_case_share_no_file(dts, tmp_path):
    add(dts, "job")
    add(dts, "JOB")
    for _ in range(2):
        result = pull(dts, tmp_path)
        assert (result.exit_code, len(names_in(tmp_path))) == (1, 1)
        assert "differs only in letter case" in result.stderr


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"DtsJobId": "job-1", "RegionId": "cn-hangzhou"}',
        b'{"PulledTask": 2, "DtsJobId": "job-1", "RegionId": "cn-hangzhou"}',
        b'{"PulledTask": 1, "DtsJobId": "job-1", "RegionId": "cn-beijing"}',
        b'{"PulledTask": 1, "DtsJobId": "job-2", "RegionId": "cn-hangzhou"}',
    ],
    ids=range(7),
)
def test_a_file_that_is_not_this_tasks_is_never_overwritten(dts, tmp_path, content):
    add(dts)
    (tmp_path / "job-1.json").write_bytes(content)
    result = pull(dts, tmp_path)
    assert (result.exit_code, (tmp_path / "job-1.json").read_bytes()) == (1, content)
    assert "error: job-1: Not written." in result.stderr


def test_a_link_is_neither_followed_nor_replaced(dts, tmp_path):
    add(dts)
    (tmp_path / "job-1.json").symlink_to(tmp_path / "elsewhere")
    assert pull(dts, tmp_path).exit_code == 1
    assert names_in(tmp_path) == ["job-1.json"]
    assert (tmp_path / "job-1.json").is_symlink()


def test_an_earlier_file_is_replaced_also_after_an_editor_saved_it(dts, tmp_path):
    job = add(dts)
    pull(dts, tmp_path)
    path = tmp_path / "job-1.json"
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    path.chmod(0o600)
    job.name = "renamed"
    assert pull(dts, tmp_path).exit_code == 0
    assert pulled(tmp_path)["DtsJobName"] == "renamed"
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_partial_read_never_replaces_a_file_that_has_that_part(dts, tmp_path):
    job = add(dts)
    pull(dts, tmp_path)
    whole = pulled(tmp_path)
    job.list_by_url = True
    result = pull(dts, tmp_path)
    assert (result.exit_code, pulled(tmp_path)) == (1, whole)
    assert "The earlier file was kept" in result.stderr

    (tmp_path / "job-1.json").unlink()
    assert [pull(dts, tmp_path).exit_code for _ in range(2)] == [0, 0]


def test_the_file_of_a_task_that_is_gone_is_named_and_kept(dts, tmp_path):
    add(dts, "stays")
    add(dts, "goes")
    add(dts, "far", region="cn-beijing")
    pull(dts, tmp_path, "--region", "cn-beijing")
    (tmp_path / "mine.json").write_text(json.dumps({"RegionId": "cn-hangzhou"}))
    del dts.jobs["goes"]
    assert "warning" not in pull(dts, tmp_path, "--job-id", "stays").stderr
    result = pull(dts, tmp_path)
    assert "warning: goes.json: DTS no longer lists the task of this file." in result.stderr
    assert (result.exit_code, result.stderr.count("warning")) == (0, 1)
    assert names_in(tmp_path) == ["far.json", "goes.json", "mine.json", "stays.json"]


def test_the_file_of_a_subtask_is_not_taken_for_that_of_a_task_that_is_gone(dts, tmp_path):
    add(dts, "whole", subtasks=("part",))
    add(dts, "part")
    assert pull(dts, tmp_path, "--job-id", "part").exit_code == 0
    assert "warning" not in pull(dts, tmp_path).stderr
    assert names_in(tmp_path) == ["part.json", "whole.json"]


def test_a_full_disk_leaves_the_earlier_file_whole(dts, tmp_path, monkeypatch):
    add(dts)
    pull(dts, tmp_path)
    earlier = pulled(tmp_path)

    def write_half(path, data):
        path.write_text(data.decode()[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    result = pull(dts, tmp_path)
    assert (result.exit_code, names_in(tmp_path)) == (2, ["job-1.json"])
    assert pulled(tmp_path) == earlier
    assert "No space left on device" in result.stderr
