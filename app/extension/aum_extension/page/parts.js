// Tell the user's note from the quoted mail and the signature around it.

var QUOTED = /^\s*> ?/;
var SIGNATURE_MARK = /^-- ?$/;
var DIVIDER = /^\s*(?:-{3,}\s*\p{L}.{0,60}-{3,}|_{10,})\s*$/u;
var FORWARDED = /forward|weitergeleitet|transféré|reenviado|inoltrato|doorgestuurd/i;
var SENDER = /^(?:From|Von|De|Da|Van|Od|От) ?: .*\S/;
var SENT =
  /^(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado(?: el)?|Fecha|Data|Inviato|Verzonden|Дата) ?: /;
var NAME = /^\p{Lu}[\p{L}'’.-]*(?: \p{Lu}[\p{L}'’-]*\.?){1,3}$/u;
var DATED = /\d[:./-]\d|\d{4}/;
var WROTE = /@|wrote|schrieb|écrit|escribió|escreveu|scritto|schreef|pisze|пишет/;

/**
 * The note is the user's selection, or else their text up to the end of the cursor's line. What
 * stands further down may be a signature that nothing marks, so it is left alone.
 * @param {Box} box
 * @returns {Parts}
 */
function partsOf(box) {
  const [lines, selection] = [box.lines(), box.selection()];
  const selected = selection?.text.trim() ? selection : undefined;
  const touched = selection ? linesUnder(box, lines, selection) : [];
  sortLines(lines, selected ? undefined : touched[0]);
  const cursor = touched.every((line) => line.kind === "own") ? touched.at(-1) : undefined;
  const noted = cursor ? noteEndingAt(lines, cursor) : guessedNote(lines, touched[0]);
  const last = noted.at(-1) ?? cursor;
  const below = runFrom(lines, last ? lines.indexOf(last) + 1 : 0);
  /** @param {LineKind} kind */
  const textsOf = (kind) => lines.filter((line) => line.kind === kind).map((line) => line.text);
  return {
    lines,
    note: cursor && selected ? withoutLastBreak(box, selected, cursor) : spanOf(noted),
    cursor: cursor && selection?.end,
    selected: selected && !touched.some(isTyped) ? unquoted(selected.text.split("\n")) : "",
    quoted: unquoted(textsOf("quote")),
    attribution: textsOf("attribution").join(" "),
    hasSignature:
      signatureStart(below) < below.length || textsOf("signature").join("").trim() !== "",
  };
}

/** @param {Line} line */
function isTyped(line) {
  return line.kind === "own" && line.text.trim() !== "";
}

/**
 * A selection that only reaches the start of a line does not take that line in.
 * @param {Box} box
 * @param {Line[]} lines
 * @param {Span} span
 */
function linesUnder(box, lines, { start, end }) {
  const first = lines.findLastIndex((line) => !box.isBefore(start, line.start));
  const last = lines.findLastIndex((line) => box.isBefore(line.start, end));
  return lines.slice(Math.max(first, 0), Math.max(first, last, 0) + 1);
}

/**
 * A triple click selects the line break too, and replacing that would join two lines.
 * @param {Box} box
 * @param {Span} span
 * @param {Line} last
 * @returns {Span}
 */
function withoutLastBreak(box, { start, end, text }, last) {
  return { start, end: box.isBefore(last.end, end) ? last.end : end, text: text.trimEnd() };
}

/**
 * @param {Line[]} lines
 * @param {Line} last
 */
function noteEndingAt(lines, last) {
  const above = lines.slice(0, lines.indexOf(last) + 1);
  return trimmed(above.slice(above.findLastIndex((line) => line.kind !== "own") + 1));
}

/**
 * Selecting the message has taken the cursor away. The note is under that part of the quote, or
 * else at the top.
 * @param {Line[]} lines
 * @param {Line | undefined} selected
 */
function guessedNote(lines, selected) {
  const from = selected ? lines.indexOf(selected) : lines.length;
  const under = lines.findIndex((line, place) => place > from && line.kind === "own");
  const runs = [under, 0].map((start) => (start < 0 ? [] : runFrom(lines, start)));
  const notes = runs.map((run) => trimmed(run.slice(0, signatureStart(run))));
  return notes.find((note) => note.length) ?? [];
}

/**
 * The user's own lines from `start` on.
 * @param {Line[]} lines
 * @param {number} start
 */
function runFrom(lines, start) {
  const end = lines.findIndex((line, place) => place >= start && line.kind !== "own");
  return lines.slice(start, end < 0 ? undefined : end);
}

/**
 * Where a name stands alone on a line with only short lines under it, or else the end.
 * @param {Line[]} run
 */
function signatureStart(run) {
  const long = run.findLastIndex((line) => line.text.split(" ").length > 8);
  const start = run.findIndex((line, place) => place > long && NAME.test(line.text.trim()));
  return start < 0 ? run.length : start;
}

/** @param {Line[]} run */
function trimmed(run) {
  return run.slice(Math.max(run.findIndex(isTyped), 0), run.findLastIndex(isTyped) + 1);
}

/**
 * @param {Line[]} lines
 * @returns {Span | undefined}
 */
function spanOf(lines) {
  const text = lines.map((line) => line.text).join("\n");
  return lines.length
    ? { start: lines[0].start, end: lines[lines.length - 1].end, text }
    : undefined;
}

/** @param {string[]} texts */
function unquoted(texts) {
  return texts
    .map((text) => text.replace(QUOTED, ""))
    .join("\n")
    .trim();
}

/**
 * Find what only the text marks: ">", "-- ", or the lines that introduce an earlier message.
 * @param {Line[]} lines
 * @param {Line | undefined} typing The cursor's line, which introduces nothing.
 */
function sortLines(lines, typing) {
  const cursor = typing ? lines.indexOf(typing) : -1;
  /** @type {LineKind} */
  let section = "own";
  lines.forEach((line, place) => {
    const following = lines.slice(place + 1, place + 6);
    const next = following.find(({ text }) => text.trim())?.text ?? ">";
    const isHeaders = SENDER.test(line.text) && following.some(({ text }) => SENT.test(text));
    if (section === "quote" || section === "untouched") {
      line.kind = section;
    } else if (line.kind !== "own") {
      return;
    } else if (QUOTED.test(line.text)) {
      [line.kind, section] = ["quote", "own"];
      markAttribution(lines, place, typing);
    } else if (DIVIDER.test(line.text)) {
      [line.kind, section] = ["untouched", FORWARDED.test(line.text) ? "untouched" : "quote"];
    } else if (place > cursor && !QUOTED.test(next) && introducesQuote(line.text)) {
      [line.kind, section] = ["attribution", "quote"];
    } else {
      section = isHeaders ? "quote" : SIGNATURE_MARK.test(line.text) ? "signature" : section;
      line.kind = section;
    }
  });
}

/** @param {string} text */
function introducesQuote(text) {
  return /[:：]\s*$/.test(text) && DATED.test(text) && WROTE.test(text);
}

/**
 * Such as "On 2 March, Tom <tom@example.org> wrote:", which may be wrapped over two lines.
 * @param {Line[]} lines
 * @param {number} quote
 * @param {Line | undefined} typing
 */
function markAttribution(lines, quote, typing) {
  let place = quote - 1;
  while (lines[place] && !lines[place].text.trim()) {
    place--;
  }
  const [above, last] = [lines[place - 1], lines[place]];
  const text = last && last !== typing && last.kind !== "quote" ? last.text.trim() : "";
  if (/[:：]$/.test(text) && (DATED.test(text) || WROTE.test(text))) {
    last.kind = "attribution";
    const isTail = !DATED.test(text) && /^\S*(?:@\S*\s|\p{L}+ ?:$)/u.test(text);
    if (isTail && above && above !== typing && above.kind !== "quote" && DATED.test(above.text)) {
      above.kind = "attribution";
    }
  }
}
