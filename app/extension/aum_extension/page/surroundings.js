// Find the box that the user means, and what stands around it: a selection, a To line, a message.

var ADDRESS = /[\w.+%'-]{1,64}@[\w-]+(?:\.[\w-]+)+/;

/**
 * Follows the focus into shadow roots, and into the frames that this page itself may read.
 * @param {DocumentOrShadowRoot} scope
 * @returns {Element | undefined}
 */
function focusedIn(scope) {
  const element = scope.activeElement ?? undefined;
  const inner = element?.shadowRoot ?? frameOf(element);
  return (inner && focusedIn(inner)) ?? element;
}

/** @param {Element | undefined} element */
function frameOf(element) {
  return /** @type {HTMLIFrameElement | undefined} */ (element)?.contentDocument ?? undefined;
}

/**
 * Selecting the message takes the focus from the box. It is then the one that holds a note, or the
 * only one there is.
 * @returns {Box | undefined}
 */
function unfocusedBox() {
  const boxes = boxesIn(document).filter((box) => box.element.getClientRects().length);
  const noted = boxes.filter((box) => partsOf(box).note);
  const [box, another] = noted.length ? noted : boxes;
  return another ? undefined : box;
}

/**
 * @param {Document} page
 * @returns {Box[]}
 */
function boxesIn(page) {
  const editable = [...page.querySelectorAll("textarea, [contenteditable], body")].filter(
    (element) => element === page.body || !element.parentElement?.isContentEditable,
  );
  const frames = [...page.querySelectorAll("iframe")].flatMap((frame) => frameOf(frame) ?? []);
  return [...editable.flatMap((element) => boxOf(element) ?? []), ...frames.flatMap(boxesIn)];
}

/**
 * The matches in the smallest part of the page that holds both the box and any. A dialog, such as
 * one for a new message, has nothing to do with what lies behind it.
 * @param {Element} box
 * @param {string | undefined} selector
 * @returns {HTMLElement[]}
 */
function nearest(box, selector) {
  /** @type {Element | null | undefined} */
  let around = box;
  while (selector && around) {
    /** @type {HTMLElement[]} */
    const found = [...around.querySelectorAll(/** @type {"div"} */ (selector))];
    const others = found.filter((each) => each !== box && !box.contains(each));
    if (others.length || around.matches('dialog, [role="dialog"]')) {
      return others;
    }
    /** @type {Element | undefined} */
    const host = /** @type {ShadowRoot} */ (around.parentNode)?.host;
    around = around.parentElement ?? host ?? around.ownerDocument.defaultView?.frameElement;
  }
  return [];
}

/**
 * @param {Element} box
 * @param {Site | undefined} site
 */
function recipientsNear(box, site) {
  const own = nearest(box, site?.recipient);
  const texts = (own.length ? own : nearest(box, EVERYWHERE.recipient)).map((element) => {
    const attributes = (site?.addressIn ?? []).map((name) => element.getAttribute(name));
    const value = /** @type {Partial<Field>} */ (element).value;
    return (attributes.find(Boolean) ?? value ?? element.innerText).trim();
  });
  return [...new Set(texts.filter(Boolean))].join("; ");
}

/**
 * @param {Element} box
 * @param {Site | undefined} site
 */
function messageNear(box, site) {
  const shown = nearest(box, site?.message).filter((element) => element.getClientRects().length);
  return shown.at(-1)?.innerText.trim() ?? "";
}
