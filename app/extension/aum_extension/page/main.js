// Read the box once, and wait for its draft. The value of the last line goes to the background.

/** @type {(() => void) | undefined} */
var stopWaiting;

/** @returns {Asked | Problem} */
function start() {
  stopWaiting?.();
  const focused = focusedIn(document) ?? document.body;
  if (focused.localName === "iframe") {
    return "otherSite";
  }
  const own = boxOf(
    focused.ownerDocument.designMode === "on" ? focused.ownerDocument.body : focused,
  );
  const selected = own ? "" : String(focused.ownerDocument.getSelection() ?? "").trim();
  const box = own ?? (selected ? unfocusedBox() : undefined);
  if (!box) {
    return "noBox";
  }
  const parts = partsOf(box);
  const site = SITES.find(({ hosts }) => hosts.includes(location.hostname));
  const request = parts.note?.text ?? "";
  const isInFrame = box.element.ownerDocument !== document;
  const outside = selected || (isInFrame ? String(getSelection() ?? "").trim() : "");
  waitForDraft(box, request);
  return {
    site: location.protocol.startsWith("http") ? location.hostname : "",
    request: request.trim(),
    material: outside || parts.selected || parts.quoted || messageNear(box.element, site),
    person: recipientsNear(box.element, site) || (ADDRESS.exec(parts.attribution)?.[0] ?? ""),
    has_signature: parts.hasSignature,
  };
}

/**
 * Only the extension's own background can open this port.
 * @param {Box} box
 * @param {string} note
 */
function waitForDraft(box, note) {
  const { onConnect } = (globalThis.browser ?? chrome).runtime;
  /** @param {chrome.runtime.Port} port */
  const accept = (port) => {
    onConnect.removeListener(accept);
    // AUM keeps the draft on show for a box that has gone, as it does for a page that has.
    const watch = setInterval(() => box.element.isConnected || hangUp(), 200);
    const hangUp = () => {
      clearInterval(watch);
      port.disconnect();
    };
    stopWaiting = hangUp;
    port.onDisconnect.addListener(hangUp);
    port.onMessage.addListener(async (draft) => port.postMessage(await land(box, note, draft)));
  };
  stopWaiting = () => onConnect.removeListener(accept);
  onConnect.addListener(accept);
}

start();
