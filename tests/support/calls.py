"""Another program's end of the socket, for tests in which the window shares their thread."""

import json
import socket
from contextlib import suppress

from aum_app.bridge.address import address_of
from aum_app.bridge.protocol import Want
from aum_app.window.desktop.single_instance import SingleInstance
from tests.support.people import REQUEST


def line_of(**values):
    return json.dumps({"version": 1} | values).encode() + b"\n"


class Caller:
    def __init__(self, ui, address):
        self._ui = ui
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(address)
        self.socket.setblocking(False)
        self.received, self.hung_up = b"", False

    def send(self, content):
        """As much of it as AUM takes."""
        with suppress(BrokenPipeError, ConnectionResetError):
            while content:
                with suppress(BlockingIOError):
                    content = content[self.socket.send(content) :]
                self._ui.qtbot.wait(1)
        return self

    def heard(self):
        try:
            while chunk := self.socket.recv(65_536):
                self.received += chunk
        except BlockingIOError:
            return self.received
        except ConnectionResetError:
            pass
        self.hung_up = True
        return self.received

    def answer(self):
        """All that AUM says before it hangs up, which must be one line."""
        self._ui.until(lambda: self.heard() is not None and self.hung_up)
        answer = json.loads(self.received)
        assert answer.pop("version") == 1
        return answer

    def leave(self):
        self.socket.close()
        self._ui.qtbot.wait(20)
        self._ui.settle()


class Bridge:
    def __init__(self, ui, home):
        self._ui = ui
        self._callers = []
        self.address = address_of(home).socket
        self.instance = SingleInstance(home, ui.window)
        assert self.instance.claim(Want.WINDOW)
        assert not self.instance.problem
        self.instance.server.called.connect(ui.window.take_call)

    def connect(self):
        self._callers.append(Caller(self._ui, self.address))
        return self._callers[-1]

    def call(self, want="draft", caller="Chromium", request=REQUEST, settle=True, **more):
        made = self.connect().send(line_of(want=want, caller=caller, request=request, **more))
        self._ui.qtbot.wait(20)
        if settle:
            self._ui.settle()
        return made

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.instance.release()
        for caller in self._callers:
            caller.socket.close()
