// This module dismisses messages, and shows one when a request fails.
import { meaning, panel, panelTrouble } from "./dialogs.js";
import { parse } from "./fragments.js";
import { focusOn } from "./refresh.js";

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

document.addEventListener("click", ({ target, defaultPrevented }) => {
  // A message's Undo link has opened its panel, and the message stays.
  if (defaultPrevented || !target.closest(".message")) return;
  if (target.matches(".dismiss")) focusOn(document.getElementById("content"));
  target.closest(".message").remove();
});

function showTrouble({ detail }) {
  if (detail.requestConfig?.elt.matches("[data-poll], #odds progress")) return;
  // The outbox tries again by itself, and shows what is waiting.
  if (detail.requestConfig?.headers["Idempotency-Key"] && !detail.xhr.status) return;
  const reply = parse(detail.requestConfig?.complete(detail.xhr.responseText) ?? "");
  const failure = detail.requestConfig?.verb === "get"
    ? "That could not be opened. Check your connection and try again."
    : "That did not go through. What you typed is still here: check your connection and try again.";
  const text = reply.getElementById("trouble")?.textContent.trim() ?? failure;
  meaning.close();
  if (panel.open) {
    Object.assign(panelTrouble, { textContent: text, hidden: false }).scrollIntoView();
  } else {
    const dismiss = element("button", { type: "button", className: "dismiss", ariaLabel: "Dismiss" });
    const message = element("p", { className: "message error" }, element("span", {}, text), dismiss);
    document.getElementById("messages").replaceChildren(message);
  }
}
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, showTrouble);
}
