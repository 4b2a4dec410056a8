"""docs/credentials.md says what the code does."""

import json
import re

from tests.vendors.dts.live.running import ROOT
from wizard.vendors.dts.commands.options import NEEDS_THE_EXTRA
from wizard.vendors.dts.live import cloud, pacing

PAGE = (ROOT / "docs/credentials.md").read_text("utf-8")


def test_the_policies_allow_just_the_calls_that_can_be_made():
    policies = [json.loads(text) for text in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)]
    allowed = [[each["Action"] for each in policy["Statement"]] for policy in policies]
    reads = [f"dts:{action}" for action in cloud.READS]
    changes = [f"dts:{action}" for action in cloud.CHANGES]
    assert allowed == [[reads], [reads + changes]]


def test_the_numbers_are_those_of_the_code():
    assert f"| {cloud.SECONDS_FOR_A_READ} s | {cloud.SECONDS_FOR_A_CHANGE} s |" in PAGE
    assert f"| {pacing.TRIES_WHEN_THROTTLED} | {pacing.TRIES_WHEN_THROTTLED} |" in PAGE
    assert f"| {pacing.TRIES_OF_A_READ} | 1," in PAGE
    assert f"{pacing.DETAILS_A_SECOND} calls of DescribeDtsJobDetail a second" in PAGE


def test_the_page_and_the_message_install_the_extra_in_the_same_ways():
    commands = [line.strip() for line in str(NEEDS_THE_EXTRA).splitlines() if line.startswith(" ")]
    assert len(commands) == 2
    assert all(command in PAGE for command in commands)
