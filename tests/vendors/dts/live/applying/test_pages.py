"""The commands that a saved change's page gives, and what its pages say after each."""

import re

from tests.factories import signed_in
from tests.library.runs.reporting import text_of
from tests.vendors.dts.live.applying.edits import objects, row_limit, threads
from tests.vendors.dts.live.running import run
from tests.vendors.dts.object_changes import shop


def run_command_on_page(team, element_id):
    page = signed_in(team.cast.owner).get(team.configuration.get_absolute_url()).text
    _, *words = re.search(rf'<pre id="{element_id}"[^>]*>([^<]*)', page)[1].split()
    result = run(team.dts, *words, env=team.env)
    assert result.exit_code == 0, result.output


def test_the_commands_on_the_page_apply_and_undo(team):
    team.add()
    team.approve(threads(16) | row_limit(5000) | objects(shop("orders", "refunds")))
    overview = team.configuration.get_absolute_url()
    viewer = team.cast.viewer

    run_command_on_page(team, "apply-plan")
    assert "Not applied yet" in text_of(viewer, overview)
    run_command_on_page(team, "apply-run")
    assert "Applied by owner" in text_of(viewer, overview)

    run_command_on_page(team, "undo-plan")
    run_command_on_page(team, "undo-run")
    text = text_of(viewer, overview)
    assert "Partly undone by owner" in text
    assert "A table that the change removed stays removed" in text

    history = text_of(viewer, f"{overview}history/")
    assert "These values stay on the task" in history
    assert re.search(r"shop/Table/customers \S+ Removed", history)
    assert "No limit Not read from the task 5000" in history
    assert history.count("Request ID:") == len(team.changing_calls)
