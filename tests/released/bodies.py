"""The body that each request in `requests.toml` gives for the example person."""

import hashlib
import tomllib
from pathlib import Path

from aum_core.domain.audiences import Audience
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.outbound import Brief
from aum_core.domain.profile import Sharing
from aum_core.services.access import Access
from tests.support.servers import ChatServer

CASES = tomllib.loads(Path(__file__).with_name("requests.toml").read_text("utf-8"))


def record(folder, models=None, cases=CASES, mask=False, amended=str):
    """Each case's digest, beside its type and items, which show why a digest has changed."""
    with ChatServer() as server, Access(folder, models).open_example() as session:
        _set_up(session, server, folder)
        made = {name: _outbound(session, case, mask) for name, case in cases.items()}
    return {name: _summary(outbound, amended(outbound.body)) for name, outbound in made.items()}


def _set_up(session, server, folder):
    """Every server is the one on loopback. A body names its model, and not its address."""
    model_file = folder / "writer.gguf"
    model_file.write_bytes(b"GGUF")
    writers = [
        Destination("gguf", Kind.GGUF, model=str(model_file)),
        server.destination(Kind.ANTHROPIC, "anthropic"),
        server.destination(Kind.OLLAMA, "ollama", local=True),
        server.destination(name="compatible"),
        # A cloud model has a provider of its own, so this limit binds none of the others.
        server.destination(Kind.OLLAMA, "capped", model="m:cloud", cap=3),
        *(server.destination(name=p, preset=p) for p in ("openai", "openrouter", "gemini")),
        server.destination(name="lmstudio", preset="lmstudio", local=True),
    ]
    for writer in writers:
        session.destinations.add(writer)
    session.profile.set_sharing("interests", Sharing.NEVER)
    session.audiences.save(Audience("Friends", ("sample:2", "sample:3", "sense_of_humour")))
    session.audiences.save(Audience("Depot", ("sample:1", "work_habits"), "anthropic"))


def _outbound(session, case, mask):
    options = {name: tuple(v) if isinstance(v, list) else v for name, v in case.items()}
    options["dropped"] = frozenset(options.get("dropped", ()))
    if earlier := options.pop("after", None):
        sent = _outbound(session, earlier, mask)
        options["follows"] = session.drafting.send(session.drafting.approve(sent, sent.digest)).id
    brief = Brief(destination=options.pop("to", ""), mask=mask, **options)
    return session.drafting.prepare(brief).outbound


def _summary(outbound, body):
    digest = hashlib.sha256(body.encode()).hexdigest()[:32]
    return " ".join([digest, outbound.task, *(item.key for item in outbound.items)])
