"""Debian's Dovecot on loopback, with one account whose mail is in Maildir."""

import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import trustme

from aum_core.domain.mailboxes import Mailbox
from tests.support.voices import ME

PASSWORD = 'app "pass" wörd'
PROGRAM = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
_NOBODY = 65534
_SETTINGS = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
auth_failure_delay = 0
mail_location = maildir:{root}/mail
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
passdb {{
  driver = passwd-file
  args = {root}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/mail
}}
namespace inbox {{
  inbox = yes
  mailbox Verschickt {{
    special_use = \\Sent
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class Dovecot:
    def __init__(self, root):
        self.root, self.port, self.plain_port = root, free_port(), free_port()
        self.owner = (os.getuid() or _NOBODY, os.getgid() or _NOBODY)
        self.authority = root / "authority.pem"
        self.sent = root / "mail/.Verschickt"
        self.mailbox = Mailbox(ME, f"127.0.0.1:{self.port}")
        self._count = 0

    def add(self, mbox):
        """Each message of a file from `tests.support.voices`, unread, so that a change shows."""
        for message in (b"\n" + mbox.read_bytes()).split(b"\nFrom x ")[1:]:
            self._count += 1
            path = self.sent / "cur" / f"{1_700_000_000 + self._count}.M1P1.test:2,"
            path.write_bytes(message.partition(b"\n")[2])
            os.chown(path, *self.owner)

    def flags(self):
        """Maildir keeps them in each file's name."""
        return sorted(path.name for path in (self.sent / "cur").iterdir())


@contextmanager
def dovecot():
    import grp
    import pwd

    with TemporaryDirectory(dir="/tmp") as folder:
        server = Dovecot(root := Path(folder))
        authority = trustme.CA()
        authority.cert_pem.write_to_path(server.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
            root / "server.pem"
        )
        (root / "passwords").write_text(f"{ME}:{{PLAIN}}{PASSWORD}\n", "utf-8")
        for part in ("cur", "new", "tmp"):
            (server.sent / part).mkdir(parents=True)
        for path in (root, *root.rglob("*")):
            os.chown(path, *server.owner)
        user, group = pwd.getpwuid(server.owner[0]).pw_name, grp.getgrgid(server.owner[1]).gr_name
        (root / "settings").write_text(_SETTINGS.format(**vars(server), user=user, group=group))
        with subprocess.Popen([PROGRAM, "-F", "-c", root / "settings"]) as process:
            try:
                while not (root / "run/master.pid").exists():
                    assert process.poll() is None
                    time.sleep(0.02)
                yield server
            finally:
                process.terminate()


@contextmanager
def dropping_after(size, port):
    """Yields the port of a relay that hangs up once so many bytes have come from the server."""

    def pump(source, sink, most):
        with suppress(OSError):
            while most > 0 and (chunk := source.recv(min(most, 4096))):
                sink.sendall(chunk)
                most -= len(chunk)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def relay():
        with (
            listener.accept()[0] as client,
            socket.create_connection(("127.0.0.1", port)) as server,
        ):
            up = threading.Thread(target=pump, args=(client, server, 10**9))
            up.start()
            pump(server, client, size)
            up.join()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=relay, daemon=True)
        thread.start()
        yield listener.getsockname()[1]
        thread.join(60)
