"""The voice for one request: which card, and how the message begins and ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aum_core.compose.candidates import Candidates
from aum_core.compose.rules import block_on
from aum_core.domain.audiences import Audience
from aum_core.domain.cards import Card
from aum_core.domain.languages import language_name
from aum_core.domain.origins import Caller
from aum_core.domain.people import Addressee, Ending, Person
from aum_core.domain.settings import Mode, Settings
from aum_core.domain.tasks import Form, TaskType
from aum_core.language.names import name_words

_NOT_MESSAGES = (TaskType.CREATIVE, TaskType.PLANNING_DECISION, TaskType.SELF_PRESENTATION)
_ABOUT_AS_FORMAL = 0.15
_CHANGE_THE_GREETING = ("greeting", "cut_greeting")
_RESHAPE_THE_GREETING = (
    "first_name",
    "titled_name",
    "cut_greeting_name",
    "added_greeting_name",
    "greeting_mark",
)
_CHANGE_THE_SIGN_OFF = ("sign_off", "cut_sign_off")


@dataclass(frozen=True)
class VoiceChoice:
    """What a request gets from knowing who it is for."""

    addressee: Addressee
    audience: Audience
    card: Card | None = None
    greeting: str | None = None
    """The user's usual one with this person, which may be "". `None` if that is not known."""
    ending: Ending | None = None
    notes: tuple[str, ...] = ()
    reader: str = ""
    """Their name, where only the To line gives it and no usual greeting holds it."""


NO_VOICE = VoiceChoice(Addressee(), Audience(""))


def in_language(addressee: Addressee, language: str, cards: Sequence[Card]) -> Addressee:
    """If their card is in another language, they get the one most like it in this language."""
    own = next((card for card in cards if card.audience == addressee.audience), None)
    if own is None or _is_in(language, own):
        return addressee
    fitting = [c for c in cards if c.reviewed_at and c.messages and c.language == language]
    nearest = nearest_card(fitting, own.formality)
    return replace(addressee, audience=nearest.audience) if nearest else addressee


def voice_for(
    addressee: Addressee,
    audiences: Sequence[Audience],
    candidates: Candidates,
    settings: Settings,
    task: TaskType,
    form: Form,
    language: str = "",
) -> VoiceChoice:
    """Outside voice mode, and for a simple question, only an audience's pinned fields apply."""
    by_name = {audience.name: audience for audience in audiences}
    audience = by_name.get(addressee.audience, Audience(""))
    if task.simple or settings.mode is not Mode.VOICE:
        return VoiceChoice(addressee, audience)
    profile = candidates.profile
    card = next((card for card in profile.cards if card.audience == audience.name), None)
    notes = _doubts_about(addressee)
    if card and not card.reviewed_at:
        notes.append(f"Your “{audience.name}” voice is waiting for you to review it.")
        card = None
    elif audience.name and not (card or audience.items):
        notes.append(f"“{audience.name}” is empty: it has no card and no samples yet.")
    fallback = None if card or audience.samples else _for_someone_new(candidates, task, language)
    if fallback:
        if addressee.person or audience.name:
            notes.append(f"For want of theirs, your “{fallback.audience}” voice is used.")
        card, addressee = fallback, replace(addressee, audience=fallback.audience)
        # The fields that the user pinned for an audience were not meant for a stranger.
        audience = replace(audience, name=fallback.audience)
    if card and card.lender:
        lender = next(other.audience for other in profile.cards if other.key == card.lender)
        notes.append(f"“{card.audience}” has few messages, so its card borrows from “{lender}”.")
    if card and not _is_in(language, card):
        notes.append(
            f"Your “{card.audience}” voice is in {language_name(card.language)}, so it shows only "
            f"your tone for a draft in {language_name(language)}."
        )
    choice = VoiceChoice(addressee, audience, card, notes=tuple(notes))
    named = bool(addressee.person or addressee.name)
    if task is TaskType.COMMUNICATION:
        is_message = named or form is not Form.REWRITE
    else:
        is_message = addressee.person is not None and task not in _NOT_MESSAGES
    return _with_manners(choice, settings.own_name, language) if is_message else choice


def for_caller(choice: VoiceChoice, caller: Caller) -> VoiceChoice:
    """Fit the draft to the box that it is for."""
    if choice.ending and caller.has_signature:
        choice = replace(choice, ending=replace(choice.ending, signature=""))
    name = choice.addressee.name
    on_to_line = set(name_words(name)) <= set(name_words(caller.addressed_to))
    if on_to_line and "@" not in name and (choice.greeting is None or choice.card is None):
        choice = replace(choice, reader=name)
    return choice


def habits_of(card: Card, candidates: Candidates) -> tuple[str, ...]:
    """Less those whose field is withheld from this writer, and those that a rule overrules."""
    kinds = {rule.correction.kind for rule in card.rules}
    overruled = {
        "greetings": not kinds.isdisjoint(_CHANGE_THE_GREETING),
        "sign_offs": not kinds.isdisjoint(_CHANGE_THE_SIGN_OFF),
    }
    return tuple(
        habit.text
        for habit in card.habits
        if may_tell_of(habit.field, candidates) and not overruled.get(habit.field)
    )


def may_tell_of(name: str, candidates: Candidates) -> bool:
    """Whether this field's rule lets a writer hear of its subject, be the field empty or not."""
    field = next(field for field in candidates.profile.fields if field.key == name)
    return block_on(field, candidates.destination) is None


def nearest_card(cards: Sequence[Card], formality: float) -> Card | None:
    """Of those that are about as near as any, the one that shows the most."""
    gaps = {card.id: abs(card.formality - formality) for card in cards}
    near = (card for card in cards if gaps[card.id] <= min(gaps.values()) + _ABOUT_AS_FORMAL)
    return max(near, key=lambda card: (len(card.messages), -gaps[card.id]), default=None)


def _is_in(language: str, writing: Card | Person) -> bool:
    """In doubt it is."""
    return not language or writing.language in ("", language)


def _for_someone_new(candidates: Candidates, task: TaskType, language: str) -> Card | None:
    """The most formal card, since too stiff does less harm than too familiar.

    None if the user has written a sample for this very kind of text, other than a message.
    """
    profile = candidates.profile
    if task is not TaskType.COMMUNICATION and any(s.task is task for s in profile.samples):
        return None
    cards = [card for card in profile.cards if card.reviewed_at and card.messages]
    # The first card was made for the audience with the most messages.
    language = language or next((card.language for card in cards), "")
    cards = [card for card in cards if _is_in(language, card)] or cards
    return nearest_card([card for card in cards if not card.lender] or cards, 1.0)


def _doubts_about(addressee: Addressee) -> list[str]:
    if addressee.unknown and not addressee.audience:
        return [f"AUM knows nobody called “{addressee.name}”, and writes as to someone new."]
    if not addressee.namesakes:
        return []
    names = " or ".join(person.label for person in addressee.namesakes[:4])
    if len(addressee.namesakes) == 1:
        names += " or someone new"
    elif len(addressee.namesakes) > 4:
        names += ", among others"
    wanted = "greeting" if addressee.audience else "voice"
    return [f"“{addressee.name}” could be {names}. Say which, to get the right {wanted}."]


def _with_manners(choice: VoiceChoice, own_name: str, language: str) -> VoiceChoice:
    person, card = choice.addressee.person, choice.card
    # What the user wrote in another audience's voice would not suit the one they chose.
    known = person and person.ending and person.audience in ("", choice.addressee.audience)
    greeting = person.greeting if person and known else None
    ending = person.ending if person and known else card.ending if card else None
    if (usual := person if known else card) and not _is_in(language, usual):
        # "Hi" and "Thanks" do not suit a message in German, but the user's name does.
        greeting, ending = None, ending and replace(ending, sign_off="")
    if card and not _is_in(language, card):
        card = None
    if ending is None and own_name:
        ending = Ending(name=own_name, only_after_sign_off=True)
    for rule in card.rules if card else ():
        kind, words = rule.correction.kind, rule.correction.after
        if kind in _CHANGE_THE_GREETING:
            greeting = _regreeted(person, words) if kind == "greeting" else ""
        elif kind in _CHANGE_THE_SIGN_OFF:
            ending = replace(ending or Ending(), sign_off=words)
        elif kind == "added_greeting":
            greeting = greeting or None
    kinds = {rule.correction.kind for rule in card.rules} if card else set()
    # The usual greeting would contradict these rules, so the writer is left to follow them.
    if greeting and not kinds.isdisjoint(_RESHAPE_THE_GREETING):
        greeting = None
    return replace(choice, greeting=greeting, ending=ending)


def _regreeted(person: Person | None, words: str) -> str | None:
    return f"{words} {person.called},".lstrip() if person and person.called else None
