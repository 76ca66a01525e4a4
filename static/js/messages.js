// This module dismisses messages, and shows one when a request fails.
import { meaning, panel, panelTrouble } from "./dialogs.js";
import { focusOn } from "./refresh.js";

document.addEventListener("click", ({ target, defaultPrevented }) => {
  // A message's Undo link has opened its panel, and the message stays.
  if (defaultPrevented || !target.closest(".message")) return;
  if (target.matches(".dismiss")) focusOn(document.getElementById("main"));
  target.closest(".message").remove();
});

function showTrouble({ detail }) {
  if (detail.requestConfig?.elt.matches("[data-poll]")) return;
  const reply = new DOMParser().parseFromString(detail.xhr.responseText ?? "", "text/html");
  const text = reply.getElementById("trouble")?.textContent.trim()
    ?? "That did not go through. What you typed is still here: check your connection and try again.";
  meaning.close();
  if (panel.open) {
    Object.assign(panelTrouble, { textContent: text, hidden: false }).scrollIntoView();
  } else {
    const message = Object.assign(document.createElement("p"), { className: "message error", textContent: text });
    document.getElementById("messages").replaceChildren(message);
  }
}
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, showTrouble);
}
