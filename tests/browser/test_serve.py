import re
import stat
import subprocess

from tools.server import COMMAND


def test_serve_makes_a_private_key_and_its_database(server):
    data = server.log.parent / "data"
    assert stat.S_IMODE((data / "secret-key").stat().st_mode) == 0o600
    assert len((data / "secret-key").read_text()) >= 50
    assert (data / "wizard.sqlite3").exists()


def test_static_files_are_hashed_and_cached(wizard):
    wizard.page.goto(wizard.url)
    sheet = wizard.page.get_attribute("link[href*=theme]", "href")
    assert re.fullmatch(r"/static/css/theme\.[0-9a-f]{12}\.css", sheet)
    assert "immutable" in wizard.page.request.get(wizard.url + sheet).headers["cache-control"]
    unused = wizard.page.request.get(f"{wizard.url}/static/bootstrap/css/bootstrap-grid.css")
    assert unused.status == 404
    assert "URLconf" not in unused.text()  # DEBUG is off


def test_a_port_in_use_is_said_plainly(server, tmp_path):
    port = server.url.rpartition(":")[2]
    done = subprocess.run(
        [COMMAND, "serve", "--port", port],
        env={"WIZARD_DATA_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, "Try another --port" in done.stderr) == (1, True)
