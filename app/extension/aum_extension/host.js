// The line to AUM's native host, which passes each call on to AUM's window.

import { api, hostName } from "./program.js";

const NOT_CONNECTED =
  "AUM is not connected to this program. Open AUM, go to Connections, and connect it.";
const TOO_LARGE = "That is too much text for AUM. Select the part that matters, and try again.";
const MOST_BYTES = 1_000_000;

/** @type {Map<number, (answer: Answer) => void>} */
const waiting = new Map();
/** @type {chrome.runtime.Port | undefined} */
let port;
let lastId = 0;

/** The host stays running, so that a draft need not wait for it to start. */
export function connect() {
  if (!port) {
    port = api.runtime.connectNative(hostName);
    port.onMessage.addListener((answer) => settle(answer.id, answer));
    port.onDisconnect.addListener(() => {
      // Reading the error tells Chromium that it has been dealt with.
      void api.runtime.lastError;
      port = undefined;
      [...waiting.keys()].forEach((id) => settle(id, { message: NOT_CONNECTED }));
    });
  }
  return port;
}

/**
 * @param {Asked} asked
 * @returns {{answer: Promise<Answer>, withdraw: () => void}}
 */
export function ask(asked) {
  const id = ++lastId;
  const message = { id, call: { want: "draft", ...asked } };
  /** @type {Promise<Answer>} */
  const answer = new Promise((resolve) => waiting.set(id, resolve));
  if (new Blob([JSON.stringify(message)]).size > MOST_BYTES) {
    settle(id, { message: TOO_LARGE });
  } else {
    connect().postMessage(message);
  }
  return { answer, withdraw: () => withdraw(id) };
}

/** @param {number} id */
function withdraw(id) {
  if (waiting.has(id)) {
    port?.postMessage({ id });
    settle(id, { refused: "withdrawn" });
  }
}

/**
 * @param {number} id
 * @param {Answer} answer
 */
function settle(id, answer) {
  waiting.get(id)?.(answer);
  waiting.delete(id);
}
