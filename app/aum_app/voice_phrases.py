"""What the window and the command line say about who a draft is for, and in which voice."""

from aum_app.phrases import counted, one_line, tr
from aum_core.domain.outbound import Item, Outbound


def addressed(outbound: Outbound) -> str:
    """Such as "To Tom Baker, in your Formal voice", or "" if AUM has nothing to say of either."""
    to = outbound.addressee
    name = one_line(to.person.known_as if to.person else to.name, 40)
    voice = to.audience if any(item.is_sample for item in outbound.items) else ""
    if outbound.task.simple or not (voice or to.person):
        return ""
    if not voice:
        words = tr("To {name}")
    elif to.person or to.namesakes:
        words = tr("To {name}, in your {voice} voice")
    elif name:
        words = tr("To {name}, who is new to AUM, in your {voice} voice")
    else:
        words = tr("In your {voice} voice")
    return words.format(name=name, voice=voice)


def card(item: Item) -> str:
    """What a card in a preview holds."""
    parts = ((item.messages, "message"), (item.habits, "habit"), (item.rules, "rule"))
    return ", ".join(counted(len(each), noun) for each, noun in parts if each)


def card_in_full(item: Item) -> str:
    """All that a card in a preview holds, without the words that introduce it to the writer."""
    lines = "\n".join(f"• {line}" for line in (*item.rules, *item.habits))
    messages = (f"“{message.text}”" for message in item.messages)
    return "\n\n".join(filter(None, [lines, *messages]))
