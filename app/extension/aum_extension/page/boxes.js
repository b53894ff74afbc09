// The two kinds of text box, each read as lines that know where they stand.

/**
 * An element of a frame is no instance of this window's classes, so these go by its name.
 * @param {Element} element
 * @returns {element is Field}
 */
function isField(element) {
  const field = /** @type {Field} */ (element);
  const isLine = element.localName === "input" && ["text", "search"].includes(field.type);
  return (isLine || element.localName === "textarea") && !field.readOnly && !field.disabled;
}

/**
 * @param {Element} element
 * @returns {Box | undefined}
 */
function boxOf(element) {
  if (isField(element)) {
    return plainBox(element);
  }
  const html = /** @type {HTMLElement} */ (element);
  const isControl = ["input", "textarea"].includes(element.localName);
  return html.isContentEditable && !isControl ? richBox(html) : undefined;
}

/**
 * @param {Field} field
 * @returns {Box}
 */
function plainBox(field) {
  /** @param {number | null} offset */
  const at = (offset) => ({ node: field, offset: offset ?? 0 });
  return {
    element: field,
    lines() {
      let offset = 0;
      return field.value.split("\n").map((text) => {
        const start = offset;
        offset += text.length + 1;
        return { text, kind: "own", start: at(start), end: at(offset - 1) };
      });
    },
    selection() {
      const [start, end] = [at(field.selectionStart), at(field.selectionEnd)];
      return { start, end, text: field.value.slice(start.offset, end.offset) };
    },
    isBefore: (one, other) => one.offset < other.offset,
    select: ({ start, end }) => field.setSelectionRange(start.offset, end.offset),
  };
}

/**
 * @param {HTMLElement} root
 * @returns {Box}
 */
function richBox(root) {
  const page = root.ownerDocument;
  // Chromium keeps a selection for each shadow root.
  const scope = /** @type {Partial<Document>} */ (root.getRootNode());
  const current = () => scope.getSelection?.() ?? page.getSelection();
  return {
    element: root,
    lines: () => linesIn(root, current()?.anchorNode ?? null),
    selection() {
      const selection = current();
      const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      if (!range || !root.contains(range.commonAncestorContainer)) {
        return undefined;
      }
      const start = { node: range.startContainer, offset: range.startOffset };
      const end = { node: range.endContainer, offset: range.endOffset };
      return { start, end, text: String(selection) };
    },
    isBefore(one, other) {
      const range = page.createRange();
      range.setStart(other.node, other.offset);
      return range.comparePoint(one.node, one.offset) < 0;
    },
    select: ({ start, end }) =>
      current()?.setBaseAndExtent(start.node, start.offset, end.node, end.offset),
  };
}

/**
 * A quoted line starts with ">", once for each level, as it would in plain text.
 * @param {HTMLElement} root
 * @param {Node | null} cursor
 * @returns {Line[]}
 */
function linesIn(root, cursor) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Line | undefined} */
  let open;

  /** @type {(text: string, start: Point, end: Point, within: Within) => void} */
  const add = (text, start, end, { kind, marks }) => {
    if (open?.kind !== kind) {
      open = { text: marks && `${marks} `, kind, start, end };
      lines.push(open);
    }
    Object.assign(open, { text: open.text + text.replaceAll("\u00a0", " "), end });
  };

  /** @type {(node: Node, within: Within) => void} */
  const addText = (node, within) => {
    const text = node.textContent ?? "";
    if (!within.keepsBreaks) {
      if (open || /\S/.test(text)) {
        const spaced = text.replace(/[ \t\r\n]+/g, " ");
        const end = { node, offset: text.length };
        add(open ? spaced : spaced.trimStart(), { node, offset: 0 }, end, within);
      }
      return;
    }
    for (const { 1: part = "", 2: lineBreak, index } of text.matchAll(/([^\n]*)(\n)?/g)) {
      if (part || lineBreak) {
        add(part, { node, offset: index }, { node, offset: index + part.length }, within);
        open = lineBreak ? undefined : open;
      }
    }
  };

  /** @type {(element: Element, point: Point, outer: Omit<Within, "keepsBreaks">) => void} */
  const addElement = (element, point, { kind, marks }) => {
    const style = getComputedStyle(element);
    if (style.display === "none") {
      return;
    }
    const within = { kind, marks, keepsBreaks: /^(pre|break)/.test(style.whiteSpace) };
    if (element.localName === "br") {
      add("", point, open?.end ?? point, within);
      open = undefined;
      return;
    }
    const emoji = element.localName === "img" ? (element.getAttribute("alt") ?? "") : "";
    if (/^\p{Extended_Pictographic}.{0,10}$/u.test(emoji)) {
      add(emoji, point, { node: point.node, offset: point.offset + 1 }, within);
      return;
    }
    if (isQuote(element)) {
      within.marks += ">";
    } else if (kind === "own" && !marks && element !== root) {
      within.kind = kindOf(element);
    }
    if (within.kind === "untouched" && element.matches("td, th") && element.contains(cursor)) {
      // The user types in this cell. The note must not reach out of it.
      lines.push({ text: "", kind: "untouched", start: point, end: point });
      within.kind = "own";
    }
    const isBlock = !style.display.startsWith("inline") && style.display !== "contents";
    open = isBlock ? undefined : open;
    if (within.kind !== kind) {
      add("", point, point, within);
    }
    element.childNodes.forEach((child, offset) => {
      if (child.nodeType === Node.TEXT_NODE) {
        addText(child, within);
      } else if (child.nodeType === Node.ELEMENT_NODE) {
        addElement(/** @type {Element} */ (child), { node: element, offset }, within);
      }
    });
    const address = element.localName === "a" ? (element.getAttribute("href") ?? "") : "";
    if (open && /^http/.test(address) && !marks && !address.includes(element.textContent)) {
      open.text += ` (${address})`;
    }
    // Where an editor puts each paragraph in its own <p>, the gap between them is a blank line.
    if (element.localName === "p" && open && parseFloat(style.marginBottom) > 0) {
      lines.push({ ...open, text: marks, start: open.end });
    }
    open = isBlock ? undefined : open;
  };

  addElement(root, { node: root, offset: 0 }, { kind: "own", marks: "" });
  return lines;
}

/**
 * An editor indents with a <blockquote> too, and takes its border off.
 * @param {Element} element
 */
function isQuote(element) {
  const { borderLeftStyle } = /** @type {HTMLElement} */ (element).style ?? {};
  return element.localName === "blockquote" && borderLeftStyle !== "none";
}

/**
 * @param {Element} element
 * @returns {LineKind}
 */
function kindOf(element) {
  if (element.matches(EVERYWHERE.signature)) {
    return "signature";
  }
  return element.matches(EVERYWHERE.untouched) ? "untouched" : "own";
}
