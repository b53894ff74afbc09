"""Compare a draft with the user's habits, and with what they asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace

from aum_core.details.finder import RULES_ONLY, Finder
from aum_core.domain.learning import Counts, Habits, Register, Remark, RemarkKind, Signature
from aum_core.domain.profile import Field, Sample
from aum_core.domain.tasks import TaskType
from aum_core.language import lexicon
from aum_core.language.frame import OwnForms, frame_of
from aum_core.language.lexicon import fold_phrase
from aum_core.style import fixes, mismatches, stylometry
from aum_core.style.broken_rules import broken_rules
from aum_core.style.counting import ENOUGH_FOR_NEVER, Totals, summed
from aum_core.style.facts import check_facts
from aum_core.style.mismatches import ENOUGH_TEXTS, Rule
from aum_core.style.parts import forms_for, split_signature
from aum_core.style.reader import NOBODY, Reader
from aum_core.style.rule_kinds import subject_of
from aum_core.style.traits import Measure, count_words, measure
from aum_core.style.unusual_manners import unusual_manners
from aum_core.style.wording import MOST_PLACES, Place

UNLIKE_AS_A_WHOLE = Remark(
    RemarkKind.STYLE, "Taken as a whole, this reads less like you than your own messages do."
)
_MOST_PHRASES = 4
_INSTRUCTION_CHARS = 200
_QUOTED = re.compile(r"(?<!\w)(?:['‘](\S[^\n]{0,79}?)['’]|[\"“]([^\n\"“”]{1,80})[\"”])(?!\w)")


def check(
    draft: str,
    request: str,
    habits: Habits | None,
    samples: Sequence[Sample],
    fields: Sequence[Field],
    finder: Finder = RULES_ONLY,
    reader: Reader = NOBODY,
) -> list[Remark]:
    """Remarks on a draft, most important first."""
    if not draft.strip():
        return []
    stored = habits.registers if habits else {}
    own_names = [name for counts in stored.values() for name in counts.signed_names]
    own_names += [frame_of(sample.text).signed for sample in samples]
    given = f"{request}\n{reader.names}\n{reader.signature}"
    remarks = list(check_facts(draft, given, samples, fields, own_names, finder))
    message, signature = split_signature(draft, reader.ending)
    for remark in _on_style(message, request, habits, samples, fields, reader):
        fixed = None if remark.fixed is None else remark.fixed + signature
        remarks.append(replace(remark, fixed=fixed))
    return in_order(remarks)


def in_order(remarks: Iterable[Remark]) -> list[Remark]:
    return sorted(remarks, key=lambda remark: list(RemarkKind).index(remark.kind))


def _on_style(
    draft: str,
    request: str,
    habits: Habits | None,
    samples: Sequence[Sample],
    fields: Sequence[Field],
    reader: Reader,
) -> list[Remark]:
    """A rule outranks the habits with this person, and those outrank the audience's."""
    forms = forms_for(habits, reader.person, reader.rules)
    from_samples = _counted(sample.text for sample in samples)
    counts = [*(habits.registers.values() if habits else ()), from_samples]
    settled = set(map(subject_of, [*reader.corrections, *(r.correction for r in reader.rules)]))
    remarks = list(broken_rules(draft, reader.rules, forms))
    if reader.knows_manners:
        if not _asks_for("formality", request):
            remarks += unusual_manners(draft, reader, forms, settled)
        settled |= mismatches.MESSAGE_RULES.keys()
    ruled = {start for remark in remarks for start, _ in remark.spans}
    phrases = _phrases(draft, request, counts, fields)
    remarks += [remark for remark in phrases if remark.spans[0][0] not in ruled]
    is_message = reader.ending is not None or _asks_for_message(request)
    habitual = _mismatches(
        draft, request, habits or Habits(), samples, from_samples, forms, settled, is_message
    )
    remarks += [_in_voice(remark, reader.voice) for remark in habitual]
    # The overall measure cannot say what is wrong, so it is used only if no habit was remarked on.
    # It knows nothing of the user's rules and corrections, which may be new to them.
    explained = remarks or reader.rules or reader.corrections
    if habits and not explained and _is_unlike_the_user(draft, request, habits):
        remarks.append(UNLIKE_AS_A_WHOLE)
    return remarks


def _in_voice(remark: Remark, voice: str) -> Remark:
    if not voice:
        return remark
    return replace(
        remark, text=f"In your “{voice}” voice, {remark.text[0].lower()}{remark.text[1:]}"
    )


def _counted(texts: Iterable[str]) -> Counts:
    totals = Totals()
    for text in texts:
        totals.add(measure(text))
    return totals.counts()


def _asks_for(what: str, request: str) -> bool:
    return bool(lexicon.pattern(f"asks_for_{what}").search(request, 0, _INSTRUCTION_CHARS))


def _asks_for_message(request: str) -> bool:
    """The first cue decides: "email the report" is a message, "a report on email" is not."""
    cues = lexicon.pattern("asks_for_message", "asks_for_prose")
    first = cues.search(request, 0, _INSTRUCTION_CHARS)
    return first is not None and fold_phrase(first[0]) in lexicon.phrases("asks_for_message")


def _comparable(habits: Habits, request: str) -> list[Register]:
    """The registers that the draft may belong to, with the best known first."""
    known: dict[Register, Counts] = {
        register: counts
        for register, counts in habits.registers.items()
        if register is not Register.PROMPT and counts.texts >= ENOUGH_TEXTS
    }
    for register in (Register.MAIL, Register.CHAT):
        if register in known and _asks_for(register, request):
            return [register]
    return sorted(known, key=lambda register: -known[register].texts)


def _is_unlike_the_user(draft: str, request: str, habits: Habits) -> bool:
    if not _asks_for_message(request) or _asks_for("formality", request):
        return False
    signatures = [habits.signatures.get(r, Signature()) for r in _comparable(habits, request)]
    if not signatures or count_words(draft) < stylometry.JUDGED_WORDS:
        return False
    return all(stylometry.similarity(each, draft) < each.floor for each in signatures)


def _mismatches(
    draft: str,
    request: str,
    habits: Habits,
    samples: Sequence[Sample],
    from_samples: Counts,
    forms: OwnForms,
    settled: Set[str],
    is_message: bool,
) -> Iterator[Remark]:
    if _asks_for("formality", request):
        return
    measured = measure(draft, forms)
    stored = [habits.registers[register] for register in _comparable(habits, request)]
    prose = stored or [from_samples]
    if prose[0].texts < ENOUGH_TEXTS:
        prose = [habits.registers.get(Register.PROMPT, from_samples)]
    rules = {subject: (rule, prose) for subject, rule in mismatches.PROSE_RULES.items()}
    if measured.frame.greeting or is_message:
        sent = stored or [_counted(s.text for s in samples if s.task is TaskType.COMMUNICATION)]
        rules |= {subject: (rule, sent) for subject, rule in mismatches.MESSAGE_RULES.items()}
        # A request with a great deal to say excuses a long draft.
        excused = count_words(request) > max(40, 0.6 * measured.words)
        if not excused and not _asks_for("length", request):
            rules["length"] = mismatches.length, sent
    for subject, (rule, registers) in rules.items():
        applies = subject not in settled and registers[0].texts >= ENOUGH_TEXTS
        if applies and (remark := _apply(rule, draft, measured, registers, forms)):
            yield remark


def _apply(
    rule: Rule, draft: str, measured: Measure, registers: list[Counts], forms: OwnForms
) -> Remark | None:
    """The rule's remark, unless the draft fits at least one of the user's registers."""
    found = [rule(draft, measured, counts) for counts in registers]
    if found[0] is None or None in found:
        return None
    fixed = found[0].fix(draft) if found[0].fix else None
    if fixed == draft:
        return None
    if fixed is not None and (
        not fixed.strip() or rule(fixed, measure(fixed, forms), registers[0])
    ):
        fixed = None
    return found[0].remark(fixed)


def _quoted(fields: Sequence[Field], name: str) -> set[str]:
    value = next((field.value for field in fields if field.key == name), "")
    found = (single or double for single, double in _QUOTED.findall(value))
    return {bare for phrase in found if (bare := fold_phrase(phrase).strip(" ,.!?…"))}


def _phrases(
    draft: str, request: str, counted: list[Counts], fields: Sequence[Field]
) -> Iterator[Remark]:
    avoided = _quoted(fields, "avoided_phrases")
    used = summed(counts.stock_phrases for counts in counted)
    texts = sum(counts.texts for counts in counted)
    wanted = " ".join([fold_phrase(request), *_quoted(fields, "favourite_phrases")])
    stock = {
        phrase
        for phrase in lexicon.phrases("stock", "stock_fillers")
        if used[phrase] <= 0.002 * texts and phrase not in wanted
    }
    if not avoided | stock:
        return
    written: dict[str, str] = {}
    places: dict[str, list[Place]] = {}
    for found in lexicon.any_of(avoided | stock).finditer(draft):
        written.setdefault(fold_phrase(found[0]), " ".join(found[0].split()))
        places.setdefault(fold_phrase(found[0]), []).append(found.span())
    for phrase in sorted(written, key=lambda phrase: phrase not in avoided)[:_MOST_PHRASES]:
        if phrase in avoided:
            about = f"You have said that you never write '{written[phrase]}'."
        elif texts >= ENOUGH_FOR_NEVER:
            about = f"You {'hardly ever' if used[phrase] else 'never'} write '{written[phrase]}'."
        else:
            about = f"'{written[phrase]}' sounds more like an assistant than like you."
        fixed = None
        if phrase in avoided or phrase in lexicon.phrases("stock_fillers"):
            pattern = lexicon.any_of([phrase])
            fixed = fixes.without_sentences(draft, pattern)
            fixed = fixed if fixed.strip() and not pattern.search(fixed) else None
        label, spans = "Remove the sentence" if fixed else "", tuple(places[phrase][:MOST_PLACES])
        yield Remark(RemarkKind.PHRASE, about, label, fixed, spans)
