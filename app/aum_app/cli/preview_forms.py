"""A preview as the command line gives it: in words, and as JSON."""

from collections.abc import Iterator
from typing import Any

from aum_app import (
    detail_phrases,
    material_phrases,
    payload_phrases,
    phrases,
    subject_phrases,
    voice_phrases,
)
from aum_app.cli import terminal
from aum_core.domain.languages import language_name
from aum_core.domain.outbound import Brief, Item, Novelty, Preview
from aum_core.domain.passages import Fate
from aum_core.domain.profile import Field
from aum_core.domain.text import counted, reveal_invisible


def in_words(prepared: Preview, brief: Brief) -> str:
    outbound = prepared.outbound
    to = outbound.destination
    unsure = "" if brief.task or prepared.route.sure else " (not sure; change it with --task)"
    lines = [
        f"To:    {to.name}: {terminal.whereabouts(to)}",
        *(f"For:   {line}" for line in [voice_phrases.addressed(outbound)] if line),
        *(f"In:    {language_name(code)}" for code in [outbound.language] if code),
        f"Type:  {outbound.task}{unsure}",
        f"Items: {len(outbound.items)}",
        f"Size:  {phrases.share_of_model(outbound.size, prepared.model_size)}",
    ]
    for item in outbound.items:
        why = ". ".join(
            filter(
                None,
                [
                    phrases.REASONS[item.reason],
                    phrases.NOVELTY[item.novelty],
                    phrases.overdue(item.source),
                ],
            )
        )
        text = voice_phrases.card(item) if item.is_card else phrases.one_line(item.text)
        lines.append(f"  {item.key}: {text} [{why}]")
    if prepared.held_back:
        lines.append(f"Your rules held back {counted(prepared.held_back, 'closer item')}.")
    lines += [*filter(None, [payload_phrases.tries(outbound)]), *prepared.notes]
    lines += _about_privacy(prepared)
    lines += ["", outbound.body, "", f"Digest: {outbound.digest}"]
    return reveal_invisible("\n".join(lines))


def _about_privacy(prepared: Preview) -> Iterator[str]:
    outbound = prepared.outbound
    in_clear = set(outbound.in_clear)
    for found in prepared.findings:
        if found not in in_clear:
            fate = f"Sent as {' '.join(found.placeholder.split())}"
        else:
            fate = "Sent as it is" if outbound.hiding else "Sent as it is without --mask"
        yield f"{fate}: {detail_phrases.finding(found)}"
    if topic := dict.fromkeys(m.detail for m in prepared.mentions if m.fate is Fate.SUBJECT):
        yield f"Sent as it is, since you ask about it: {phrases.one_line(', '.join(topic))}"
    for passage in prepared.passages:
        for sentence in passage.sensitive:
            text = phrases.one_line(passage.text[sentence.start : sentence.end])
            yield f"Seems to mention {subject_phrases.SUBJECTS[sentence.subject]}: {text}"
    if prepared.left_out:
        yield f"{material_phrases.about(prepared)} Add --whole to include it all."


def as_json(prepared: Preview) -> dict[str, Any]:
    outbound = prepared.outbound
    in_clear, addressee = set(outbound.in_clear), outbound.addressee

    def why(item: Item) -> dict[str, Any]:
        return {"reason": item.reason, "first_time": item.novelty is Novelty.FIRST_TIME}

    return {
        "digest": outbound.digest,
        "destination": outbound.destination.name,
        "local": outbound.destination.local,
        "task_type": outbound.task,
        "sure": prepared.route.sure,
        "person": addressee.person and addressee.person.name,
        "audience": addressee.audience or None,
        "language": outbound.language or None,
        "fields": [
            {"name": item.key, "tier": item.source.spec.tier.key, "value": item.text} | why(item)
            for item in outbound.items
            if isinstance(item.source, Field)
        ],
        "samples": [
            {"key": item.key, "request": item.request, "text": text} | why(item)
            for item in outbound.items
            if item.is_sample
            for text in ([each.text for each in item.messages] if item.is_card else [item.text])
        ],
        "most_drafts": outbound.most_drafts,
        "held_back": prepared.held_back,
        "findings": [
            {"kind": f.kind, "placeholder": f.placeholder, "hidden": f not in in_clear}
            for f in prepared.findings
        ],
        "subjects": prepared.subjects,
        "left_out": prepared.left_out,
        "protection_reduced": prepared.protection_reduced,
        "notes": prepared.notes,
        "size": outbound.size,
        "model_size": prepared.model_size,
        "body": outbound.body,
    }
