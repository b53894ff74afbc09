// Put the draft in the box as the user's own typing would be, so that Undo takes it out again.

var PAUSE_MS = 25;
var SELECTION_MS = 120;
var MOST_PAUSES = 40;
var IS_GECKO = CSS.supports("-moz-appearance", "none");

/**
 * It replaces the note if that still reads as it did, and otherwise goes in at the cursor.
 * @param {Box} box
 * @param {string} note
 * @param {string} draft
 * @returns {Promise<boolean>} Whether the box now holds it.
 */
async function land(box, note, draft) {
  const { element } = box;
  if (!element.isConnected || !element.getClientRects().length || !boxOf(element)) {
    return false;
  }
  const place = placeFor(box, note);
  const [before, wanted] = [lettersIn(box), draft.replace(/\s/g, "")];
  const isThere = () => lettersIn(box) !== before && lettersIn(box).includes(wanted);
  if (place.text.replace(/\s/g, "") === wanted) {
    return true;
  }
  if (isField(element) && element.maxLength >= 0) {
    // The browser would cut the end off without a word.
    if (element.value.length - place.text.length + draft.length > element.maxLength) {
      return false;
    }
  }
  element.focus();
  box.select(place);
  if (isField(element) || !(await isTakenByEditor(element, draft))) {
    type(element, draft);
  }
  for (let pauses = 0; !isThere() && pauses < MOST_PAUSES; pauses++) {
    await pause(PAUSE_MS);
  }
  return isThere();
}

/**
 * @param {Box} box
 * @param {string} note
 * @returns {Span}
 */
function placeFor(box, note) {
  const parts = partsOf(box);
  const size = note.split("\n").length;
  const runs = parts.lines.flatMap((line, first) =>
    isTyped(line) && note.startsWith(line.text) ? [parts.lines.slice(first, first + size)] : [],
  );
  const found = [parts.note, ...runs.map(spanOf)].find((span) => span?.text === note);
  const blank = parts.lines.find((line) => line.kind === "own" && !isTyped(line));
  const point = parts.cursor ?? parts.note?.end ?? blank?.start ?? { node: box.element, offset: 0 };
  return found ?? { start: point, end: point, text: "" };
}

/**
 * An editor with a model of its own cancels one of these events, and makes the change itself.
 * @param {HTMLElement} element
 * @param {string} draft
 */
async function isTakenByEditor(element, draft) {
  // It learns of the selection from an event, too, and some look at that only ten times a second.
  await pause(SELECTION_MS);
  const options = { bubbles: true, cancelable: true, composed: true };
  const paste = new ClipboardEvent("paste", { ...options, clipboardData: new DataTransfer() });
  paste.clipboardData?.setData("text/plain", draft);
  const typing = new InputEvent("beforeinput", {
    ...options,
    inputType: "insertText",
    data: draft,
  });
  // Gecko keeps what an extension pastes from the page, so the editor would paste nothing.
  return (IS_GECKO ? [typing] : [paste, typing]).some((event) => !element.dispatchEvent(event));
}

/**
 * Chromium makes a paragraph of each line, and the margins of a <p> would then space them all out.
 * @param {HTMLElement} element
 * @param {string} draft
 */
function type(element, draft) {
  const page = element.ownerDocument;
  const cursor = page.getSelection()?.anchorNode ?? null;
  const byLine = !IS_GECKO && [...element.querySelectorAll("p")].some((p) => p.contains(cursor));
  (byLine ? draft.split("\n") : [draft]).forEach((line, place) => {
    if (place) {
      page.execCommand("insertLineBreak");
    }
    if (line) {
      page.execCommand("insertText", false, line);
    }
  });
}

/** @param {Box} box */
function lettersIn({ element }) {
  return (isField(element) ? element.value : (element.textContent ?? "")).replace(/\s/g, "");
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
