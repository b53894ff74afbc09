import { clearNotice } from "./program.js";

document.body.textContent = new URLSearchParams(location.search).get("text");
void clearNotice();
