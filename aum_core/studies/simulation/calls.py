"""Ask a writer: from the log if it has the answer, and otherwise through the product's gate."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass

from aum_core.compose.render import chat_body, defused
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.disclosures import Outcome
from aum_core.domain.errors import ApprovalVoid, WriterError
from aum_core.domain.outbound import Outbound
from aum_core.domain.tasks import TaskType
from aum_core.services.destinations import LentWriter
from aum_core.services.session import Session
from aum_core.studies.simulation.call_log import Answer, CallLog


@dataclass(frozen=True)
class Prompt:
    """A conversation to send, before it is put into any server's protocol."""

    system: str
    turns: tuple[str, ...]
    """Messages from the user and the assistant in turn. The first and last are the user's."""


def filled(template: str, **texts: object) -> str:
    """Fill a template. A model's reply is defused, so it cannot add structure to the prompt."""
    return template.format(**{name: defused(str(text)) for name, text in texts.items()})


class Caller:
    """Sends to one writer, and never more calls than were approved."""

    def __init__(
        self,
        vault: Session,
        writer: LentWriter,
        log: CallLog,
        approved: int,
        max_tokens: int | None,
        on_answer: Callable[[], None],
    ) -> None:
        self._drafting = vault.drafting
        self._to = vault.destinations.add_lent(writer)
        self._log = log
        self._left = approved
        self._max_tokens = max_tokens
        self._on_answer = on_answer
        self.used: dict[str, Answer] = {}

    def ask(self, purpose: str, prompt: Prompt, repeat: int = 0, *, short: bool = False) -> str:
        """The reply, which may be empty. A `short` one gets a third of any token limit."""
        to = self._to
        body = _body(to, prompt, self._max_tokens and self._max_tokens // (3 if short else 1))
        arguments = json.dumps([to.kind, to.url, to.model, body, repeat])
        call = hashlib.sha256(arguments.encode()).hexdigest()
        if call not in self._log.answers:
            self._send(call, Outbound(to, purpose, TaskType.FACTUAL, 0, (), body))
        self.used[call] = self._log.answers[call]
        self._on_answer()
        return self.used[call].text

    def _send(self, call: str, outbound: Outbound) -> None:
        if self._left == 0:
            raise ApprovalVoid("The study needs more calls than you approved, so it has stopped.")
        self._left -= 1
        self._log.begin(call, outbound)
        entry = self._drafting.send(self._drafting.approve(outbound, outbound.digest))
        # An empty reply fails a user's request, but here it is an observation like any other.
        outcome = Outcome.COMPLETED if entry.empty_reply else entry.outcome
        self._log.finish(call, outcome, Answer(entry.draft, entry.note))
        if outcome is not Outcome.COMPLETED:
            raise WriterError(
                f"{self._to.name}: {entry.note} The answers so far are kept: run the same command "
                "to carry on, starting with this call."
            )


def _body(to: Destination, prompt: Prompt, max_tokens: int | None) -> str:
    turns = [
        {"role": "assistant" if index % 2 else "user", "content": text}
        for index, text in enumerate(prompt.turns)
    ]
    body = chat_body(to, prompt.system, turns)
    if max_tokens is None:
        return body
    envelope = json.loads(body)
    if to.kind is Kind.OLLAMA:
        envelope["options"]["num_predict"] = max_tokens
    else:
        # OpenAI has renamed the option. The servers that copy its protocol keep the old name.
        envelope["max_completion_tokens" if to.preset == "openai" else "max_tokens"] = max_tokens
    return json.dumps(envelope, ensure_ascii=False, indent=1)
