"""Chromium, Firefox and Thunderbird in a home folder of their own, able to reach only loopback."""

import json
import os
import queue
import socketserver
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import resources
from pathlib import Path

SHORTCUT = "alt+shift+d"
PROGRAMS = {"chromium": "chromium", "firefox": "firefox-esr", "thunderbird": "thunderbird"}
PATIENCE = 60

_GECKO = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,
    "offline.autoDetect": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
    # What a user does by switching the add-on on.
    "extensions.autoDisableScopes": 0,
}
_FIREFOX = {
    "xpinstall.signatures.required": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
}
_THUNDERBIRD = {
    "mail.accountmanager.accounts": "account1",
    "mail.accountmanager.defaultaccount": "account1",
    "mail.accountmanager.localfoldersserver": "server1",
    "mail.account.account1.identities": "id1",
    "mail.account.account1.server": "server1",
    "mail.server.server1.type": "none",
    "mail.server.server1.hostname": "Local Folders",
    "mail.server.server1.userName": "nobody",
    "mail.identity.id1.useremail": "ines@example.org",
    "mail.identity.id1.valid": True,
    "mail.identity.id1.htmlSigText": "Ines Varga\nFernhollow Ceramics",
    "mail.identity.id1.reply_on_top": 1,
    "mail.identity.id1.sig_bottom": False,
    "mail.identity.id1.fcc": False,
    "mail.identity.id1.smtpServer": "smtp1",
    "mail.smtpservers": "smtp1",
    "mail.smtpserver.smtp1.hostname": "127.0.0.1",
    "mail.smtpserver.smtp1.authMethod": 1,
    "mail.warn_on_send_accel_key": False,
    "mail.shell.checkDefaultClient": False,
    "mail.rights.version": 999,
    "mail.inappnotifications.enabled": False,
    "mailnews.start_page.enabled": False,
}


def make_profile(home, program, **more):
    """Before `aum connect`, as on a computer where the program has been used."""
    folder = home / {"firefox": ".mozilla/firefox", "thunderbird": ".thunderbird"}[program]
    (profile := folder / "mine").mkdir(parents=True)
    (folder / "profiles.ini").write_text("[Profile0]\nName=mine\nIsRelative=1\nPath=mine\n")
    settings = _GECKO | (_FIREFOX if program == "firefox" else _THUNDERBIRD) | more
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    (profile / "user.js").write_text("".join(lines))
    return profile


def add_to_firefox(profile, xpi):
    (profile / "extensions").mkdir()
    (profile / "extensions" / "draft@aum.xpi").write_bytes(xpi.read_bytes())


def chromium(url):
    return [
        *(
            "chromium",
            "--no-first-run",
            "--disable-gpu",
            "--password-store=basic",
            "--disable-sync",
        ),
        *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
        *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"),
        *(["--no-sandbox", "--test-type"] if os.geteuid() == 0 else []),
        url,
    ]


def gecko(program, profile, *arguments):
    return [PROGRAMS[program], "--no-remote", "--profile", profile, *arguments]


class MailPage:
    """Serves `mail_page.html`, which runs the scripts that a test gives it, as the page's own."""

    def __init__(self):
        self.sent = queue.Queue()
        self._scripts, self._results = queue.Queue(), queue.Queue()
        page, owner = resources.files("tests.support").joinpath("mail_page.html").read_bytes(), self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.reply(page)

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                if self.path == "/next":
                    with suppress(queue.Empty):
                        body = owner._scripts.get(timeout=0.2).encode()
                else:
                    (owner.sent if self.path == "/send" else owner._results).put(json.loads(body))
                self.reply(body)

            def reply(self, content):
                with suppress(OSError):
                    self.send_response(200)
                    self.send_header("Content-Type", "text/html; charset=utf-8")
                    self.end_headers()
                    self.wfile.write(content)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def come_forward(self, desktop):
        desktop.wait_for("Mail page")
        desktop.until(lambda: desktop.click(800, 700) or self.run("document.hasFocus()"))

    def run(self, script):
        self._scripts.put(script)
        result = self._results.get(timeout=PATIENCE)
        assert "error" not in result, result
        return result.get("value")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


@contextmanager
def _serving(server):
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def outgoing_mail():
    """Yields the port of just enough of an SMTP server, and a queue of what it is sent."""
    sent = queue.Queue()

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 ready\r\n")
            for line in self.rfile:
                if line.upper().startswith(b"DATA"):
                    self.wfile.write(b"354 go on\r\n")
                    content = b"".join(iter(self.rfile.readline, b".\r\n"))
                    sent.put(message_from_bytes(content, policy=policy.default))
                self.wfile.write(b"250 ok\r\n")

    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
    server.daemon_threads = True
    with _serving(server):
        yield server.server_address[1], sent


@contextmanager
def listening_as_aum(address):
    """Yields a queue of each call with its connection, for a test of the extension alone."""
    calls, ending = queue.Queue(), threading.Event()

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            calls.put((json.loads(self.rfile.readline()), self.connection))
            ending.wait()

    with _serving(socketserver.ThreadingUnixStreamServer(address, Handler)):
        try:
            yield calls
        finally:
            ending.set()
            Path(address).unlink()
