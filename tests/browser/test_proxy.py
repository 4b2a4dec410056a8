"""Behind a real nginx that ends HTTPS, with the configuration from the docs."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.conftest import INTRANET
from tests.browser.test_teams import PASSWORD, join
from tests.helpers import needs
from tools.postgres import free_port, program
from tools.reference import DOCS
from tools.server import served


@contextmanager
def nginx(folder, port, upstream):
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout wizard.key -out wizard.pem"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    site = (DOCS / "nginx.conf").read_text().replace("443", f"127.0.0.1:{port}")
    site = site.replace("/etc/ssl", str(folder)).replace("http://127.0.0.1:8000", upstream)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = (
        f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {temporary}\n{site}}}"
    )
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen(
        [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    ) as process:
        for _ in range(100):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        try:
            yield
        finally:
            process.terminate()


def test_one_public_url_makes_sign_in_and_the_live_check_work(open_wizard, tmp_path):
    needs("nginx", "openssl")
    port = free_port()
    public = f"https://{INTRANET}:{port}"
    with served(tmp_path, WIZARD_PUBLIC_URL=public) as server, nginx(tmp_path, port, server.url):
        wizard = open_wizard(public, ignore_https_errors=True)
        page = wizard.page
        join(wizard, re.search(rf"{public}\S+", server.log.read_text())[0], "admin")
        wizard.press("admin", "link")
        wizard.press("Sign out")
        wizard.press("Sign in", "link")
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(PASSWORD)
        wizard.press("Sign in")
        assert page.url == f"{public}/configurations/"
        secure = {cookie["name"] for cookie in page.context.cookies() if cookie["secure"]}
        assert {"sessionid", "csrftoken"} <= secure
        assert "max-age" in page.reload().headers["strict-transport-security"]
        wizard.go("sync mysql mysql")
        wizard.set({"maxRetryTime": "60"})
        expect(wizard.note("maxRetryTime")).to_contain_text("too short")
        page.get_by_role("button", name="Copy link").click()
        expect(page.locator("#link-text")).to_have_value(re.compile(f"^{public}/dts/"))
        page.context.close()


def test_without_it_the_error_page_names_the_setting(open_wizard, server, tmp_path):
    needs("nginx", "openssl")
    port = free_port()
    with nginx(tmp_path, port, server.url):
        wizard = open_wizard(f"https://{INTRANET}:{port}", ignore_https_errors=True)
        wizard.page.goto(f"{wizard.url}/accounts/sign-in/")
        wizard.page.get_by_label("Username").fill("a")
        wizard.page.get_by_label("Password").fill("b")
        wizard.press("Sign in")
        expect(wizard.page.locator("main")).to_contain_text("WIZARD_PUBLIC_URL")
