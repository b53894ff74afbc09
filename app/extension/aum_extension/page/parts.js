// Tell the user's note from the quoted mail and the signature around it.

var QUOTED = /^\s*> ?/;
var SIGNATURE_MARK = /^-- ?$/;
var DIVIDER = /^\s*(?:-{3,}\s*\p{L}.{0,60}-{3,}|_{10,})\s*$/u;
var FORWARDED = /forward|weitergeleitet|transféré|reenviado|inoltrato|doorgestuurd/i;
var SENDER = /^(?:From|Von|De|Da|Van|Od|От) ?: .*\S/;
var HEADER = /^\p{L}{1,12} ?: /u;
var DATED = /\d[:./-]\d|\d{4}/;
var WROTE = /@|wrote|schrieb|écrit|escribió|escreveu|scritto|schreef|pisze|пишет/;

/**
 * The note is the user's selection, or else their text up to the end of the cursor's paragraph.
 * What stands further down may be a signature that nothing marks, so it is left alone.
 * @param {Box} box
 * @returns {Parts}
 */
function partsOf(box) {
  const lines = sorted(box.lines());
  const selection = box.selection();
  /** @param {Point} point */
  const lineAt = (point) =>
    Math.max(
      lines.findLastIndex((line) => !box.isBefore(point, line.start)),
      0,
    );
  const touched = selection ? lines.slice(lineAt(selection.start), lineAt(selection.end) + 1) : [];
  const isInOwn = selection !== undefined && touched.every((line) => line.kind === "own");
  const cursor = isInOwn ? lineAt(selection.end) : lines.findIndex(isTyped);
  const noted = noteAround(lines, cursor);
  const below = lines.slice(noted.length ? lines.indexOf(noted[noted.length - 1]) + 1 : cursor + 1);
  const unmarked = below.find((line) => line.kind !== "own" || line.text.trim())?.kind === "own";
  const selected = selection?.text.trim() ? selection : undefined;
  const coversNote = selected !== undefined && touched.some(isTyped);
  return {
    lines,
    note: isInOwn && selected ? selected : spanOf(noted),
    cursor: isInOwn ? selection.end : undefined,
    selected: selected && !coversNote ? unquoted(selected.text.split("\n")) : "",
    quoted: unquoted(lines.filter((line) => line.kind === "quote").map((line) => line.text)),
    attribution: lines
      .flatMap((line) => (line.kind === "attribution" ? [line.text] : []))
      .join(" "),
    hasSignature: unmarked || lines.some((line) => line.kind === "signature" && line.text.trim()),
  };
}

/** @param {Line} line */
function isTyped(line) {
  return line.kind === "own" && line.text.trim() !== "";
}

/**
 * @param {Line[]} lines
 * @param {number} cursor
 */
function noteAround(lines, cursor) {
  let [first, last] = [cursor, cursor];
  while (lines[first - 1]?.kind === "own") {
    first--;
  }
  while (lines[last + 1] && lines[last] && isTyped(lines[last]) && isTyped(lines[last + 1])) {
    last++;
  }
  const run = cursor < 0 ? [] : lines.slice(first, last + 1);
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
 * Find what only the text marks: ">", "-- ", a divider or headers above an earlier message.
 * @param {Line[]} lines
 */
function sorted(lines) {
  /** @type {LineKind} */
  let section = "own";
  lines.forEach((line, place) => {
    const isHeaders = SENDER.test(line.text) && HEADER.test(lines[place + 1]?.text ?? "");
    if (line.kind !== "own") {
      return;
    } else if (section === "quote" || section === "untouched") {
      line.kind = section;
    } else if (QUOTED.test(line.text)) {
      [line.kind, section] = ["quote", "own"];
      markAttribution(lines, place);
    } else if (DIVIDER.test(line.text)) {
      [line.kind, section] = ["untouched", FORWARDED.test(line.text) ? "untouched" : "quote"];
    } else {
      section = isHeaders ? "quote" : SIGNATURE_MARK.test(line.text) ? "signature" : section;
      line.kind = section;
    }
  });
  return lines;
}

/**
 * Such as "On 2 March, Tom <tom@example.org> wrote:", which may be wrapped over two lines.
 * @param {Line[]} lines
 * @param {number} quote
 */
function markAttribution(lines, quote) {
  let place = quote - 1;
  while (lines[place] && !lines[place].text.trim()) {
    place--;
  }
  const [above, last] = [lines[place - 1], lines[place]];
  const text = last && last.kind !== "quote" ? last.text.trim() : "";
  if (/[:：]$/.test(text) && (DATED.test(text) || WROTE.test(text))) {
    last.kind = "attribution";
    const isTail = !DATED.test(text) && /^\S*(?:@\S*\s|\p{L}+ ?:$)/u.test(text);
    if (isTail && above && above.kind !== "quote" && DATED.test(above.text)) {
      above.kind = "attribution";
    }
  }
}
