// This module prepares forms for sending, and knows which fields hold input that is still unsent.

export const typedIn = new WeakSet();
// True while the browser is on its way to another page.
export let leaving = false;

document.addEventListener("input", ({ target }) => {
  // Choosing one radio button changes them all, and a late preview must not choose the old one.
  const changed = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  changed.forEach((field) => typedIn.add(field));
}, true);

document.addEventListener("submit", (event) => {
  leaving = !event.target.hasAttribute("hx-post") && event.target.method === "post";
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { elt: form, formData, triggeringEvent: event } = detail;
  if (detail.verb !== "post") return;
  if (event?.type === "input" && form.dataset.live === "previews") {
    for (const button of form.querySelectorAll("button[name]")) formData.delete(button.name);
    formData.set("preview", "1");
  }
  // Signing in from another tab changes the token.
  const { csrfCookie } = document.querySelector("[data-csrf-cookie]").dataset;
  const token = document.cookie.match(`(?:^|; )${csrfCookie}=(\\w+)`);
  if (token) formData.set("csrfmiddlewaretoken", token[1]);
});

// A form is not previewed once it has been closed or sent.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, triggeringEvent } = event.detail;
  if (triggeringEvent?.type !== "input" || form.dataset.live !== "previews") return;
  if (form.closest("#panel:not([open])") || form.querySelector("[aria-busy]")) event.preventDefault();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  leaving = detail.xhr.getResponseHeader("HX-Redirect") !== null;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const { elt: source, triggeringEvent: event, formData } = detail.requestConfig;
  // What was typed while the request was on its way must outlast the reply.
  const isNewer = (field) => field.matches("textarea, [type=text], input:not([type])") && field.value !== formData.get(field.name);
  if (wasSubmitted(detail)) [...source.elements].filter((field) => !isNewer(field)).forEach((field) => typedIn.delete(field));
  const resets = (event?.submitter ?? source).dataset?.resets;
  if (resets) typedIn.delete(document.getElementById(resets));
});

// Whether an htmx request came from a form's button, and not from typing or a link.
export function wasSubmitted({ requestConfig: { verb, triggeringEvent } }) {
  return verb === "post" && triggeringEvent?.type === "submit";
}

// A file that is too large is refused before it is sent.
document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > mostBytes ? tooLarge : "");
  if (target.files.length) target.reportValidity();
});
