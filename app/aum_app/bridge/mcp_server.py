"""`aum mcp`: one tool, by which an assistant asks for the user's voice."""

from importlib import metadata
from pathlib import Path
from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from aum_app.bridge.client import Client
from aum_app.bridge.protocol import Call, Want
from aum_core.domain.errors import AumError
from aum_core.domain.limits import NAME_CHARS

_ABOUT = """\
Get the user's own way of writing, before you draft a message that they will send as themselves. \
The user approves each call in AUM's window, which can take two minutes. You get examples and \
habits for this one reader, and then write the draft yourself. If the user declines, do not ask \
again unless they tell you to."""
_Request = Annotated[str, Field(description="What the message should say, in the user's words.")]
_Material = Annotated[str | None, Field(description="The message that it answers, if any.")]
_Person = Annotated[str | None, Field(description="The reader's name or address, if you know it.")]
_NAMELESS = "A nameless assistant"


def run(home: Path) -> None:
    """Serve on standard input and output until the assistant hangs up."""
    client = Client(home)
    server = MCPServer("aum", "AUM", version=metadata.version("aum"), log_level="CRITICAL")

    # With structured output the text would go a second time, in a form that was not previewed.
    @server.tool(
        description=_ABOUT,
        annotations=ToolAnnotations(destructive_hint=False, open_world_hint=False),
        structured_output=False,
    )
    async def get_my_voice(
        context: Context, request: _Request, material: _Material = None, person: _Person = None
    ) -> str:
        if not request.strip():
            raise ToolError("The request is empty. Say what the message should say.")
        call = Call(Want.VOICE, _name(context), "", request, material or "", person or "")
        try:
            return await client.ask(call)
        except AumError as error:
            raise ToolError(str(error)) from None

    server.run()


def _name(context: Context) -> str:
    client = context.session.client_params
    given = client.client_info.name[:NAME_CHARS] if client else ""
    return " ".join("".join(c if c.isprintable() else " " for c in given).split()) or _NAMELESS
