// From the user's shortcut or click to the draft in the box.
//
// Nothing here listens for a message, so no page can start anything. The page's scripts are put in
// only when the user asks, and speak only on the port that this opens to them.

import { ask, connect } from "./host.js";
import { api, button, clearNotice, menuContexts, menus, recipientsOf, tell } from "./program.js";

const PAGE_SCRIPTS = ["sites", "boxes", "parts", "surroundings", "landing", "main"].map(
  (name) => `page/${name}.js`,
);
const PROBLEMS = {
  unreadable: "The extension may not read this page. Use AUM's quick window instead.",
  noBox: "Put the cursor in a text box, type what you want to say, and try again.",
  otherSite:
    "This box belongs to another site, which the extension may not read. " +
    "Use AUM's quick window instead.",
  notLanded: "The draft could not go in the box. It is in AUM, under Recent on the Write page.",
};

/** @param {chrome.tabs.Tab | undefined} tab */
async function draft(tab) {
  if (tab?.id === undefined) {
    return;
  }
  const [found, recipients] = await Promise.all([read(tab.id), recipientsOf(tab.id)]);
  if (typeof found === "string") {
    return tell(tab, PROBLEMS[found]);
  }
  const { answer, withdraw } = ask({ ...found, person: recipients || found.person });
  void clearNotice();
  // The page hangs up when it closes, when it is left, and when the user asks there again.
  const page = api.tabs.connect(tab.id, { frameId: 0 });
  page.onDisconnect.addListener(withdraw);
  const { text, refused, message } = await answer;
  if (text !== undefined && !(await land(page, text))) {
    await tell(tab, PROBLEMS.notLanded);
  } else if (message && refused !== "refused") {
    await tell(tab, message);
  }
  page.disconnect();
}

/**
 * @param {number} tabId
 * @returns {Promise<Asked | Problem>}
 */
async function read(tabId) {
  const injection = { target: { tabId }, files: PAGE_SCRIPTS, injectImmediately: true };
  const results = await api.scripting.executeScript(injection).catch(() => []);
  return /** @type {Asked | Problem | undefined} */ (results[0]?.result) ?? "unreadable";
}

/**
 * @param {chrome.runtime.Port} page
 * @param {string} text
 * @returns {Promise<boolean>}
 */
function land(page, text) {
  return new Promise((resolve) => {
    page.onMessage.addListener(resolve);
    page.onDisconnect.addListener(() => resolve(false));
    page.postMessage(text);
  }).catch(() => false);
}

async function addMenu() {
  await menus.removeAll();
  const contexts = /** @type {["editable"]} */ (menuContexts);
  menus.create({ id: "draft", title: "Draft with AUM", contexts });
}

api.commands.onCommand.addListener((_, tab) => draft(tab));
button.onClicked.addListener(draft);
menus.onClicked.addListener((_, tab) => draft(tab));
// With a listener for this, the program starts the extension when it starts itself.
api.runtime.onStartup.addListener(connect);
connect();
void addMenu();
