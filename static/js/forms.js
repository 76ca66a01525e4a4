// This module sends forms, and knows which fields hold input that the server has not had yet.

export const typedIn = new WeakSet();
// True while the browser is on its way to another page.
export let leaving = false;
let deciding = null;

document.addEventListener("input", ({ target }) => {
  // Choosing one radio button changes them all, and a late preview must not choose the old one.
  const changed = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  changed.forEach((field) => typedIn.add(field));
}, true);

// Requests queue, so note what a form held when it was sent, not when its turn comes.
document.addEventListener("submit", (event) => {
  event.sent = new FormData(event.target, event.submitter);
  leaving = !event.target.hasAttribute("hx-post") && event.target.method === "post";
}, true);

// The server counts a double tap once, but its answer to the second would replace the first's Undo.
document.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("hx-post")) return;
  if (deciding && `${new URLSearchParams(deciding.sent)}` === `${new URLSearchParams(event.sent)}` && deciding.target === event.target) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    deciding = event;
  }
}, true);
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig?.triggeringEvent === deciding) deciding = null;
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { elt: form, formData, triggeringEvent: event } = detail;
  if (detail.verb !== "post") return;
  if (event?.sent) {
    for (const name of [...formData.keys()]) formData.delete(name);
    for (const [name, value] of event.sent) formData.append(name, value);
  } else if (event?.type === "input") {
    for (const button of form.querySelectorAll("button[name]")) formData.delete(button.name);
    formData.delete("then");
    if (form.dataset.live === "previews") formData.set("preview", "1");
  }
  // Signing in from another tab changes the token.
  const { csrfCookie } = document.querySelector("[data-csrf-cookie]").dataset;
  const token = document.cookie.match(`(?:^|; )${csrfCookie}=(\\w+)`);
  if (token) formData.set("csrfmiddlewaretoken", token[1]);
});

// A live form sends itself as one types, but not once it is closed or has a clash to show.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, triggeringEvent } = event.detail;
  const closed = form.closest("#panel:not([open])");
  if (triggeringEvent?.type === "input" && (closed || form.dataset.live === "no")) event.preventDefault();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  leaving = detail.xhr.getResponseHeader("HX-Redirect") !== null;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const { elt: source, triggeringEvent: event } = detail.requestConfig;
  if (wasSubmitted(detail)) [...source.elements].forEach((field) => typedIn.delete(field));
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

// Two quick taps on a stepper are two steps, and not one form sent twice.
document.addEventListener("submit", ({ target, submitter }) => {
  if (submitter?.hasAttribute("data-repeats")) target.elements.once.value += "+";
});
