// This module opens and closes the two dialogs: the panel, and the meaning of a game term.
import { typedIn, wasSubmitted } from "./forms.js";
import { valuesOf, waitingTaps } from "./taps.js";

export const panel = document.getElementById("panel");
export const panelTrouble = document.getElementById("panel-trouble");
export const meaning = document.getElementById("meaning");
const meaningBack = document.getElementById("meaning-back");
let termsRead = [];

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-panel], a[data-term]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.template) return openFromTemplate(link);
  const place = link.matches("[data-term]") ? { target: "#meaning-body", select: "#meaning-body" } : {};
  htmx.ajax("GET", link.getAttribute("href"), { source: link, event, ...place })?.catch(() => null);
});

// Such a panel needs no network. Its link has the values to edit, and an address for each form.
function openFromTemplate({ dataset: { template, values, actions } }) {
  const body = document.getElementById(template).content.firstElementChild.cloneNode(true);
  const [forms, addresses] = [body.querySelectorAll("form"), actions.trim().split(/\s+/)];
  forms.forEach((form, index) => ["action", "hx-post"].forEach((name) => form.setAttribute(name, addresses[index])));
  const unsent = waitingTaps().findLast((tap) => tap.address === addresses[0]);
  for (const [name, saved] of Object.entries(JSON.parse(values))) {
    const text = unsent ? valuesOf(unsent).get(name) : saved;
    for (const field of forms[0].querySelectorAll(`[name=${name}], [name=seen_${name}]`)) field.defaultValue = text;
  }
  document.getElementById("panel-body").replaceWith(body);
  htmx.process(body);
  panelTrouble.hidden = true;
  panel.showModal();
  panel.querySelector("h2").focus();
  document.dispatchEvent(new Event("panel:filled"));
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt: source, verb } = detail.requestConfig;
  if (!detail.shouldSwap || source.matches("[data-poll]") || detail.target.id === "meaning-body") return;
  panelTrouble.hidden = true;
  if (detail.target.id !== "panel-body") {
    if (wasSubmitted(detail) && panel.contains(source)) panel.close();
  } else if (verb === "get" && source.matches("a")) {
    detail.target.replaceChildren();
  }
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target.id === "panel-body") showPanel(detail);
  if (detail.target.id === "meaning-body") showMeaning(detail);
});

function showPanel({ requestConfig: { triggeringEvent: event, verb }, xhr }) {
  if (!panel.open && event?.type !== "input") panel.showModal();
  if (verb === "get") (panel.querySelector("input:required:not([value]), [data-first]") ?? panel.querySelector("h2")).focus();
  if (xhr.status === 422) panel.querySelector(".error, .bad")?.scrollIntoView({ block: "center" });
}

function showMeaning({ requestConfig, pathInfo }) {
  if (!meaning.open) termsRead = [];
  if (requestConfig.elt === meaningBack) termsRead.splice(-2);
  termsRead.push({ href: pathInfo.requestPath, name: meaning.querySelector("h2").textContent });
  const previous = termsRead.at(-2);
  Object.assign(meaningBack, { hidden: !previous, href: previous?.href ?? "#", textContent: `‹ Back to ${previous?.name}` });
  if (!meaning.open) meaning.showModal();
  meaning.querySelector("h2").focus();
  meaning.scrollTop = 0;
}

// A tap beside a dialog closes it, unless that would throw away something typed.
document.addEventListener("pointerdown", (event) => {
  const dialog = event.target;
  if (dialog.tagName !== "DIALOG") return;
  const box = dialog.getBoundingClientRect();
  const inside = event.clientX >= box.left && event.clientX <= box.right
    && event.clientY >= box.top && event.clientY <= box.bottom;
  const fields = [...dialog.querySelectorAll("input, textarea")];
  if (!inside && !fields.some((field) => typedIn.has(field))) dialog.close();
});
