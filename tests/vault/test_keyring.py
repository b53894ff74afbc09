import os
import shutil
import subprocess
import sys
import threading
from types import SimpleNamespace

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail, null

from aum_core.domain.errors import KeyringUnavailable, WrongSecret
from aum_core.domain.upkeep import Condition
from aum_core.services.access import Access
from aum_core.services.keys import new_recovery_code
from aum_core.vault import os_keyring
from tests.support.people import PASSPHRASE


class Plaintext(KeyringBackend):
    """As a plug-in might offer. Never chosen by itself."""

    priority = -1

    def __init__(self):
        self.secrets = {}

    def get_password(self, service, username):
        return self.secrets.get((service, username))

    def set_password(self, service, username, password):
        self.secrets[service, username] = password

    def delete_password(self, service, username):
        del self.secrets[service, username]


class System(Plaintext):
    __module__ = "keyring.backends.SecretService"


@pytest.fixture
def use(monkeypatch):
    def use(backend):
        monkeypatch.setattr(keyring, "get_keyring", lambda: backend)
        return backend

    return use


@pytest.mark.parametrize("backend", [Plaintext, null.Keyring, fail.Keyring])
def test_an_untrusted_back_end_is_never_given_the_key(backend, use, session):
    chosen = use(backend())
    with pytest.raises(KeyringUnavailable, match="no system keyring that AUM trusts"):
        session.keys.use_keyring(True)
    assert not session.keys.uses_keyring()
    assert not getattr(chosen, "secrets", None)


def test_only_the_trusted_part_of_a_chain_is_used(use, session):
    plain, system = Plaintext(), System()
    use(SimpleNamespace(backends=[plain, system]))
    session.keys.use_keyring(True)
    assert (len(plain.secrets), len(system.secrets)) == (0, 1)


def test_a_keyring_that_drops_the_key_is_noticed(use, session):
    use(System()).set_password = lambda *_: None
    with pytest.raises(KeyringUnavailable, match="did not keep"):
        session.keys.use_keyring(True)
    assert not session.keys.uses_keyring()


def test_a_hanging_keyring_gives_way_to_the_passphrase(use, access, session, monkeypatch):
    system, released = use(System()), threading.Event()
    session.keys.use_keyring(True)
    system.get_password = lambda *_: released.wait()
    monkeypatch.setattr(os_keyring, "_DEADLINE_SECONDS", 0.05)
    with pytest.raises(KeyringUnavailable, match="did not answer"):
        access.unlock_with_keyring()
    access.unlock(PASSPHRASE).close()
    released.set()


def test_the_keyring_opens_the_vault_through_key_changes_but_no_backup(
    use, access, session, tmp_path
):
    system = use(System())
    session.keys.use_keyring(True)
    session.keys.rotate(PASSPHRASE, new_recovery_code())
    session.keys.set_passphrase("new")
    access.unlock_with_keyring().close()
    assert access.check(None).condition is Condition.SOUND

    session.backups.save(tmp_path / "backup")
    elsewhere = Access(tmp_path / "elsewhere", access.models)
    elsewhere.restore(tmp_path / "backup", "new")
    with pytest.raises(WrongSecret):
        elsewhere.unlock_with_keyring()

    session.keys.use_keyring(False)
    assert not system.secrets
    assert not access.uses_keyring()


def test_deleting_everything_deletes_the_keyring_entry(use, session):
    system = use(System())
    session.keys.use_keyring(True)
    session.forgetting.delete_everything()
    assert not system.secrets


# With no terminal and no passphrase file, a command can succeed only through the keyring.
DESKTOP = """
aum() { "$PYTHON" -m aum_app "$@"; }
service() { "$PYTHON" -c "import secretstorage as s
keyring = s.get_default_collection(s.dbus_init()); $1"; }
printf login | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
trap "kill $!" EXIT
for _ in $(seq 300); do
    dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetNameOwner \
        string:org.freedesktop.secrets >/dev/null 2>&1 && break
    sleep 0.1
done
AUM_PASSPHRASE_FILE=passphrase aum keys keyring on
aum set interests Chess. && echo edited
service "[item.set_secret(b'stale') for item in keyring.get_all_items()]"
aum check 2>&1
AUM_PASSPHRASE_FILE=passphrase aum keys keyring off
service "print(len(list(keyring.get_all_items())), 'left')"
AUM_PASSPHRASE_FILE=passphrase aum keys keyring on
service "keyring.lock()"
aum fields 2>&1
exit 0
"""


def test_a_real_secret_service(access, session, need, tmp_path):
    programs = ("dbus-run-session", "dbus-send", "gnome-keyring-daemon")
    need(all(map(shutil.which, programs)), "gnome-keyring and dbus")
    (home := tmp_path / "home").mkdir(0o700)
    (home / "passphrase").write_text(PASSPHRASE)
    done = subprocess.run(
        ["dbus-run-session", "--", "sh", "-c", DESKTOP],
        cwd=home,
        env={name: os.environ[name] for name in ("PATH", "AUM_HOME", "AUM_MODELS")}
        | {"HOME": str(home), "XDG_RUNTIME_DIR": str(home), "PYTHON": sys.executable},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    asks = "aum: There is no terminal to ask for the passphrase. Set AUM_PASSPHRASE_FILE."
    lines = done.stdout.splitlines()
    assert lines[:3] == ["edited", asks, "0 left"], done.stderr
    assert lines[3].startswith("The system keyring ")
    assert lines[4:] == [asks]
    assert [field.value for field in session.profile.load().filled] == ["Chess."]
    assert list(home.rglob("login.keyring"))
