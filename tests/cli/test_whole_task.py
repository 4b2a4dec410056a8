"""The commands on files that hold a whole task, or several."""

import json
from pathlib import Path

import pytest

from tests.vendors.dts import samples

MYSQL = "--job sync --source mysql --dest mysql"


def write(name, content):
    Path(name).write_text(json.dumps(content, indent=2))
    return name


def test_diff_shows_exactly_the_two_changes_among_300_tables(run):
    write("a.json", samples.request(samples.tables(300)))
    write("b.json", samples.request(samples.edited_tables(300)))
    done = run("diff a.json b.json")
    assert (done.exit_code, done.stdout.splitlines()) == (
        1,
        [
            "~ db-list/shop/Table/t00000/name: t00000 -> orders",
            "- db-list/shop/Table/t00299/filter: is_secret=0",
        ],
    )
    assert json.loads(run("diff a.json b.json --json").stdout)["differences"][1] == {
        "document": "db-list",
        "key": "shop/Table/t00299/filter",
        "change": "removed",
        "before": "is_secret=0",
    }


def test_check_counts_the_tasks_and_says_whose_finding_each_is(run):
    write("jobs.json", samples.two_way_list())
    (report,) = json.loads(run("check jobs.json --json").stdout)["files"]
    errors = [each for each in report["findings"] if each["severity"] == "error"]
    assert report["tasks"] == 3
    assert [(each["task"], each["document"], each["key"]) for each in errors] == [
        ("job-2", "reserve", "maxRetryTime")
    ]
    assert "maxRetryTime" in Path("jobs.json").read_text().splitlines()[errors[0]["line"] - 1]
    assert ": error: job-2: maxRetryTime: " in run("check jobs.json").stdout


def test_build_needs_to_be_told_which_task(run):
    line = f"build reserve --from {write('jobs.json', samples.two_way_list())} --change --as aliyun"
    done = run(f"{line} --set srcSSL=1")
    assert (done.exit_code, "with --task" in done.stderr) == (2, True)
    command = run(f"{line} --set srcSSL=1 --task job-2").stdout
    assert "--DtsJobId job-2" in command
    assert "--SynchronizationDirection Reverse" in command


def test_explain_covers_every_task_and_every_document(run):
    said = run(f"explain {write('jobs.json', samples.two_way_list())}").stdout
    assert said.count("Objects (DbList): 1 database.") == 3
    assert run("explain jobs.json --task archive").stdout.startswith("Reserve: Migrate MySQL")


def test_an_unrecognised_file_fails_and_the_format_option_settles_it(run):
    done = run(f"check {write('x.json', {'colour': 'red'})}")
    assert (done.exit_code, done.stdout.endswith("name its format. [unrecognised]\n")) == (1, True)
    assert run("check x.json --format reserve").exit_code == 0
    assert run("diff x.json x.json").exit_code == 1
    assert run("diff x.json x.json --format reserve").exit_code == 0


def test_a_route_that_suits_only_some_files_stops_none(run):
    write("df.json", {"source.connector.max.batch.size": "x"})
    write("reserve.json", {"maxRetryTime": 5})
    done = run("check df.json reserve.json --source redis --json")
    codes = [
        [each["code"] for each in file["findings"]] for file in json.loads(done.stdout)["files"]
    ]
    assert done.exit_code == 1
    assert codes[0] == ["route-ignored", "not-a-number"]
    assert "out-of-range" in codes[1]


@pytest.mark.parametrize(
    "twice",
    [
        "--detail job-id=a --detail job-id=b",
        "--detail job-id=a --detail JOB-ID=b",
        "--set srcSSL=0 --set srcssl=1",
    ],
)
def test_a_second_value_does_not_replace_the_first_in_silence(run, twice):
    done = run(f"build reserve {MYSQL} {twice}")
    assert (done.exit_code, "is given twice" in done.stderr) == (2, True)


def test_a_detail_from_a_file(run):
    write("list.json", samples.OBJECTS)
    command = run(
        f"build reserve {MYSQL} --as aliyun --detail db-list=@list.json --detail name=@@x"
    )
    assert """--DbList '{"shop":{"name":"shop","all":true}}'""" in command.stdout
    assert "--DtsJobName @x " in command.stdout
    assert run(f"build reserve {MYSQL} --detail db-list=@missing.json").exit_code == 2


def test_an_instance_id_that_was_given_for_a_new_task_is_kept(run):
    assert (
        "--DtsInstanceId dts-9"
        in run(f"build reserve {MYSQL} --as aliyun --detail instance-id=dts-9").stdout
    )


def test_an_object_list_is_a_format_like_any_other(run):
    write("request.json", samples.request())
    assert json.loads(run("build db-list --from request.json").stdout) == samples.OBJECTS
    assert run("build db-list --from request.json --set shop/name=x").exit_code == 2
    assert json.loads(run("schema db-list").stdout)["minProperties"] == 1
