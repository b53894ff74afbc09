// The values that the extension's scripts share, and the part of Thunderbird's API that they use.

declare var messenger:
  | {
      composeAction: typeof chrome.action;
      menus: typeof chrome.contextMenus;
      compose: { getComposeDetails(tabId: number): Promise<{ to?: (string | object)[] }> };
    }
  | undefined;

/** All that is read from a page. The names are those of AUM's bridge. */
interface Asked {
  site: string;
  request: string;
  material: string;
  person: string;
  has_signature: boolean;
}
type Problem = "unreadable" | "noBox" | "otherSite";
interface Answer {
  text?: string;
  refused?: string;
  message?: string;
}

interface Site {
  hosts: string[];
  /** Selects each entry of the To line. */
  recipient: string;
  /** Attributes of such an entry that may hold its address. */
  addressIn?: string[];
  /** Selects the messages of the conversation. The last is the one being answered. */
  message?: string;
}

type Field = HTMLTextAreaElement | HTMLInputElement;
interface Point {
  node: Node;
  offset: number;
}
interface Span {
  start: Point;
  end: Point;
  text: string;
}
type LineKind = "own" | "quote" | "attribution" | "signature" | "untouched";
interface Line extends Span {
  kind: LineKind;
}
interface Within {
  kind: LineKind;
  marks: string;
  keepsBreaks: boolean;
}
interface Box {
  element: HTMLElement;
  lines(): Line[];
  /** Undefined if the cursor is not in the box. */
  selection(): Span | undefined;
  isBefore(one: Point, other: Point): boolean;
  select(span: Span): void;
}
interface Parts {
  lines: Line[];
  note: Span | undefined;
  /** Undefined unless it is among the user's own lines. */
  cursor: Point | undefined;
  /** What the user has selected of the quoted mail. */
  selected: string;
  quoted: string;
  attribution: string;
  hasSignature: boolean;
}
