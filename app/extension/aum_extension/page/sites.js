// What particular mail programs call the parts of their pages. Data alone: add a site here.
//
// The scripts in this folder run again each time the user asks, so they declare with `var` and
// `function`, which may be repeated.

/** For any page. Thunderbird's signature is tested; the other programs' are not. */
var EVERYWHERE = {
  signature: [
    ".moz-signature",
    ".gmail_signature",
    ".gmail_signature_prefix",
    ".protonmail_signature_block",
    ".signature",
    "#Signature",
    "#signature",
    "#_rc_sig",
  ].join(),
  untouched: ".moz-forward-container, img, td, th, hr, video, iframe",
  recipient: '[name="to" i], [name="_to"], input#to, input[aria-label="To" i]',
};

/**
 * None of these has been tried on the site itself.
 * @type {Site[]}
 */
var SITES = [
  {
    hosts: ["mail.google.com"],
    recipient: '[name="to"] [data-hovercard-id], form span[email]',
    addressIn: ["data-hovercard-id", "email"],
    message: ".a3s",
  },
  {
    hosts: ["outlook.live.com", "outlook.office.com", "outlook.office365.com"],
    recipient: '[aria-label="To"] [contenteditable="false"]',
    message: '[role="document"]',
  },
  {
    hosts: ["mail.proton.me"],
    recipient: '[data-testid="composer-addresses-item-label"]',
  },
];
