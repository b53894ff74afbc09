"""Turn a request and its items into the exact text that a writer receives."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aum_core import bundled
from aum_core.compose.conversation import Turn
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.limits import LOCAL_CONTEXT_TOKENS
from aum_core.domain.outbound import Item
from aum_core.domain.tasks import TaskType
from aum_core.language.frame import frame_of

_Message = dict[str, str]

# The first character of anything that a chat template, or our own prompt, treats as structure.
_STRUCTURE = re.compile(
    r"<(?=[|｜]|[\w:]{1,30}[|｜]>"
    r"|/?(?:s|bos|eos|think|about_me|example|request|material|draft"
    r"|(?:start|end)_of_\w{1,12}"
    r"|tool_\w{1,12}|<?/?SYS>)>)"
    r"|\[(?=/?(?:INST|SYSTEM_PROMPT|TOOL_[A-Z]{1,12}|AVAILABLE_TOOLS|THINK|gMASK)\])",
    re.IGNORECASE,
)

_UNSEEN = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff"
# A writer takes `</material >` or `< /Material` for the end of the material as readily as the real
# thing, so a space would not do here.
_CLOSING_TAG = re.compile(
    rf"[<＜﹤](?=[\s\\{_UNSEEN}]*+[/／][\s/{_UNSEEN}]*+(?:"
    + "|".join(
        f"[{_UNSEEN}]*+".join(tag)
        for tag in ("about_me", "example", "request", "material", "draft")
    )
    + r")(?![^\W_]))",
    re.IGNORECASE,
)
_REPLY_TOKENS = 2048
_LEAD_IN_CHARS = 80
# Stored logs have cards in this form, so `prompts.toml` must keep to it.
_MESSAGE = re.compile(r"^<example>\n(.*?)\n</example>$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Manners:
    """How the message is to begin and end. "" is for nothing, and `None` leaves it open."""

    greeting: str | None = None
    sign_off: str | None = None
    unsigned: bool = False
    reader: str = ""
    language: str = ""
    """By its name, if the writer needs to be told."""

    def in_words(self, wording: Mapping[str, str] | None = None) -> str:
        """`wording` takes the place of the usual prompts, where it has one."""
        prompts = {**bundled.table("prompts"), **(wording or {})}
        lines = [
            prompts[part].format_map({part: text}) if text else prompts[f"no_{part}"]
            for part, text in (("greeting", self.greeting), ("sign_off", self.sign_off))
            if text is not None
        ]
        about = {"reader": self.reader, "language": self.language}
        first = [prompts[part].format_map(about) for part, text in about.items() if text]
        return "\n".join(first + lines + [prompts["unsigned"]] * self.unsigned)


_NO_MANNERS = Manners()


def defused(text: str) -> str:
    """Break control tokens and the prompt's own delimiters, so that they stay text."""
    text = _CLOSING_TAG.sub("‹", text)
    return _STRUCTURE.sub(r"\g<0> ", text) if "<" in text or "[" in text else text


def body_for(
    destination: Destination,
    task: TaskType,
    turns: Sequence[Turn],
    items: Sequence[Item],
    masked: bool,
    manners: Manners = _NO_MANNERS,
    addressed: str = "",
) -> str:
    """The turns, the items and the manners must already be defused.

    `addressed` is what the request calls its reader.
    """
    prompts = bundled.table("prompts")
    samples = [item for item in items if item.is_sample and not item.is_card]
    examples = [prompts["example"].format(request=s.request, text=s.text) for s in samples]
    if destination.kind is Kind.ASSISTANT:
        own = prompts["assistant"]
        parts = (own["opening"], *_about_me(items, False), *examples, manners.in_words(own))
        return "\n\n".join(filter(None, [*parts, own["closing"]]))
    system = _instructions(task, items, masked, destination.local)
    asked = [prompts[t.form].format(request=t.request, material=t.material) for t in turns[:1]]
    asked[0] = "\n\n".join(filter(None, [asked[0], manners.in_words()]))
    asked += [prompts["follow_up"].format(request=turn.request) for turn in turns[1:]]
    if destination.kind is Kind.CLIPBOARD:
        written = [system, *examples]
        for request, turn in zip(asked, turns, strict=True):
            written.append(prompts["request"].format(request=request))
            written += [prompts["earlier_draft"].format(draft=turn.draft)] if turn.draft else []
        return "\n\n".join(written)
    # Small models follow samples given as earlier turns, and ignore them given as a block.
    pairs = [(sample.request, sample.text) for sample in samples]
    if destination.local and any(item.messages for item in items):
        lead_in = _lead_in(turns[0].request, addressed)
        pairs += [(_request_for(m.text, lead_in), m.text) for item in items for m in item.messages]
    pairs += [(request, turn.draft) for request, turn in zip(asked, turns, strict=True)]
    messages = [
        m for ask, answer in pairs for m in (_message("user", ask), _message("assistant", answer))
    ]
    return chat_body(destination, system, messages[:-1])


def chat_body(destination: Destination, system: str, turns: list[_Message]) -> str:
    """A conversation in the protocol of any writer that is not handed plain text."""
    return json.dumps(_envelope(destination, system, turns), ensure_ascii=False, indent=1)


def card_text(habits: Sequence[str], messages: Sequence[str], rules: Sequence[str]) -> str:
    """A card as it stands in the instructions. Its parts must already be defused."""
    prompts = bundled.table("prompts")
    lines = {
        "habits": [f"- {habit}" for habit in habits],
        "messages": [prompts["message"].format(text=text) for text in messages],
        "rules": [f"- {rule}" for rule in rules],
    }
    return "\n\n".join(
        prompts[part].format_map({part: "\n".join(each)}) for part, each in lines.items() if each
    )


def messages_in(card: str) -> list[str]:
    """Take apart a `card_text` from the log. Having been defused, no message holds the tag."""
    return _MESSAGE.findall(card)


def lines_in(card: str) -> list[str]:
    """The habits and the rules in a `card_text`."""
    return re.findall(r"^- (.+)", _MESSAGE.sub("", card), re.MULTILINE)


def said_in(message: str) -> str:
    """A message without its manners. A writer on this device gets this too, as its request."""
    return _taken_apart(message)[1]


def _taken_apart(message: str) -> tuple[str, str, str]:
    """The greeting, the rest in lower case, and the sign-off, each on one line."""
    frame = frame_of(message)
    parts = (
        message[frame.head : frame.start],
        message[frame.start : frame.end],
        message[frame.end :],
    )
    greeting, said, sign_off = (" ".join(part.split()) for part in parts)
    return greeting, said.lower(), sign_off


def _lead_in(request: str, addressed: str) -> str:
    """How the examples' requests open. A small writer drops these words, and copies any others."""
    prompts = bundled.table("prompts")
    opening = request[:_LEAD_IN_CHARS]
    start = opening.lower().find(addressed.lower()) if addressed else -1
    if start < 0:
        return str(prompts["lead_in"].format(reader=prompts["any_reader"]))
    end = start + len(addressed)
    if re.fullmatch(rf"(?:{prompts['telling']}) (?:(?:my|our|the) )?", opening[:start], re.I):
        joining = re.match(r"(?: know)?(?: that)?(?= )", opening[end:])
        return opening[:end] + (joining[0] if joining else "")
    return str(prompts["lead_in"].format(reader=opening[start:end]))


def _request_for(message: str, lead_in: str) -> str:
    greeting, said, sign_off = _taken_apart(message)
    manners = Manners(greeting, sign_off, unsigned=True)
    return defused(f"{lead_in} {said}\n\n{manners.in_words()}")


def _instructions(task: TaskType, items: Sequence[Item], masked: bool, local: bool) -> str:
    prompts = bundled.table("prompts")
    parts = [prompts["simple" if task.simple else "draft"], *_about_me(items, local)]
    return "\n\n".join(parts + [prompts["placeholders"]] * masked)


def _about_me(items: Sequence[Item], local: bool) -> list[str]:
    prompts, parts = bundled.table("prompts"), []
    fields = [f"- {item.label}: {item.text}" for item in items if not item.is_sample]
    cards = [item for item in items if item.is_card]
    # The card goes ahead of all that varies, so that a provider can cache it.
    for card in cards:
        text = card_text(card.habits, (), card.rules) if local else card.text
        parts.append(prompts["card"].format(card=text).strip())
    if fields:
        parts.append(prompts["fields"].format(fields="\n".join(fields)))
    if len(fields) + len(cards) < len(items) or (local and any(card.messages for card in cards)):
        parts.append(prompts["samples"])
    return parts


def _message(role: str, content: str) -> _Message:
    return {"role": role, "content": content}


def _envelope(destination: Destination, system: str, turns: list[_Message]) -> dict[str, Any]:
    messages = [_message("system", system), *turns]
    server = {"model": destination.model, "stream": True}
    match destination.kind:
        case Kind.ANTHROPIC:
            # Thinking counts against the limit, hence the larger figure.
            return server | {"max_tokens": 2 * _REPLY_TOKENS, "system": system, "messages": turns}
        case Kind.OLLAMA:
            # Left to itself, Ollama silently drops the oldest turns of a prompt that is too long.
            # `think` is left out: a model that cannot reason refuses true, and with false, one
            # that always reasons does so in its answer.
            return server | {
                "truncate": False,
                "shift": False,
                "options": {"num_ctx": LOCAL_CONTEXT_TOKENS, "num_predict": 2 * _REPLY_TOKENS},
                "messages": messages,
            }
        case Kind.GGUF:
            return {"max_tokens": _REPLY_TOKENS, "temperature": 0.3, "messages": messages}
        case _:
            preset = bundled.presets().get(destination.preset)
            return server | dict(preset.body if preset else {}) | {"messages": messages}
