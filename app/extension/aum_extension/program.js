// All that differs between a browser and Thunderbird.

export const api = globalThis.browser ?? chrome;

const mail = globalThis.messenger;

export const hostName = mail ? "aum.thunderbird" : "aum.browser";
export const button = mail?.composeAction ?? api.action;
export const menus = mail?.menus ?? api.contextMenus;
export const menuContexts = mail ? ["compose_body"] : ["editable", "selection"];

/**
 * Thunderbird's To line is outside the page, so only the background can read it.
 * @param {number} tabId
 * @returns {Promise<string>}
 */
export async function recipientsOf(tabId) {
  const details = await mail?.compose.getComposeDetails(tabId).catch(() => undefined);
  return (details?.to ?? []).filter((to) => typeof to === "string").join("; ");
}

/**
 * Say something beside the toolbar's button, where no page can read it and no mail can carry it.
 * @param {chrome.tabs.Tab} tab
 * @param {string} text
 */
export async function tell(tab, text) {
  await button.setPopup({ popup: `notice.html?${new URLSearchParams({ text })}` });
  try {
    await button.openPopup({ windowId: tab.windowId });
    await button.setPopup({ popup: "" });
  } catch {
    // A window without the focus opens no popup. The user's next click on the button does.
    await button.setBadgeText({ text: "!" });
  }
}

export async function clearNotice() {
  await Promise.all([button.setBadgeText({ text: "" }), button.setPopup({ popup: "" })]);
}
