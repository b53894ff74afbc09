"""The SDK's own client, the real `aum mcp`, and the real window."""

import asyncio
import os
import sys
import threading

import pytest
from mcp import Client, StdioServerParameters
from mcp.types import Implementation

from tests.support.driver import body_in

ASKED = {"request": "say that the plates are ready", "person": "Harriet"}


class Assistant:
    """Runs beside the window's thread, and gives the server no more variables than a real one."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._ready, self._done = threading.Event(), asyncio.Event()
        self._session = self.start(self._connect())
        assert self._ready.wait(60)

    async def _connect(self):
        variables = {name: os.environ[name] for name in ("AUM_HOME", "AUM_LOGS")}
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "aum_app", "mcp"], env=variables
        )
        async with Client(
            server, client_info=Implementation(name="Example\nChat", version="1")
        ) as client:
            self.client = client
            self._ready.set()
            await self._done.wait()

    def start(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def ask(self, arguments=ASKED):
        return self.start(self.client.call_tool("get_my_voice", arguments))

    def close(self):
        self._loop.call_soon_threadsafe(self._done.set)
        self._session.result(60)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


@pytest.fixture
def assistant():
    assistant = Assistant()
    yield assistant
    assistant.close()


def error_in(result):
    (content,) = result.content
    assert (result.is_error, result.structured_content) == (True, None)
    return content.text


def test_it_gets_the_previewed_text_after_approval_and_nothing_otherwise(
    voiced, assistant, request
):
    voiced.settings.change(first_run_done=True)
    ui, _ = map(request.getfixturevalue, ("driver", "bridge"))
    ui.unlock()

    def ask():
        asking = assistant.ask()
        ui.until(lambda: ui.top is not ui.window)
        ui.settle()
        assert not asking.done()
        return asking

    def result_of(asking):
        ui.until(asking.done)
        return asking.result()

    asking = ask()
    ui.click("Decline")
    assert error_in(result_of(asking)).endswith(": The request was declined in AUM's window.")
    asking = ask()
    ui.window._calls.first._expiry.timeout.emit()
    assert error_in(result_of(asking)).endswith("within two minutes.")
    ask().cancel()
    ui.until(lambda: ui.top is ui.window)
    asking = ask()
    ui.click("Lock", ui.window)
    assert error_in(result_of(asking)).endswith(": AUM was locked before the request was finished.")
    assert voiced.disclosures.page() == []

    ui.unlock()
    asking = ask()
    previewed = body_in(ui.top.preview)
    ui.click("Give this to Example Chat")
    result = result_of(asking)
    (entry,) = voiced.disclosures.entries()
    assert [content.text for content in result.content] == [previewed] == [entry.body]
    assert (result.is_error, result.structured_content) == (False, None)
    assert (entry.outcome, entry.origin, entry.caller) == (
        "handed_over",
        "assistant",
        "Example Chat",
    )
    assert voiced.disclosures.exposure("Assistants").words > 100


def test_with_no_screen_it_has_one_tool_which_only_fails(assistant, access):
    (tool,) = assistant.start(assistant.client.list_tools()).result(60).tools
    schema = tool.input_schema
    assert (tool.name, schema["required"]) == ("get_my_voice", ["request"])
    assert list(schema["properties"]) == ["request", "material", "person"]
    assert assistant.start(assistant.client.list_resources()).result(60).resources == []
    for arguments, words in (
        (ASKED, "could not be opened"),
        ({"request": " "}, "is empty"),
        ({"request": "x" * 2_000_000}, "100,000 characters"),
    ):
        assert words in error_in(assistant.ask(arguments).result(60))
    assert not access.home.exists()
