// Every link and form works without this file. It makes them instant, and guards what is typed.
"use strict";

// A change is to reach every device within three seconds, which leaves one for the network.
const POLL_MS = 2000;
const panel = document.getElementById("panel");
const panelTrouble = document.getElementById("panel-trouble");
const meaning = document.getElementById("meaning");
const typedIn = new WeakSet();
const meaningBack = document.getElementById("meaning-back");
let trail = [];
let leaving = false;
let polled = false;
let place = null;
let deciding = null;

// A refresh is morphed into the page: it keeps focus, open sections and unsent text.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";
Idiomorph.defaults.callbacks.beforeNodeMorphed = (shown, fresh) => {
  if (polled && (shown.id === "messages" || (shown.tagName === "FORM" && isInUse(shown)))) return false;
  if (!typedIn.has(shown) || shown.name !== fresh.name) return true;
  if (shown.tagName === "SELECT") {
    for (const option of fresh.options) option.defaultSelected = option.value === shown.value;
    return true;
  }
  if (shown.type !== "checkbox" && shown.type !== "radio") shown.defaultValue = fresh.value;
  shown.ariaInvalid = fresh.ariaInvalid;
  return false;
};

// A refresh that nobody asked for leaves such a form whole, with its errors and what it has seen.
function isInUse(form) {
  return form.querySelector(".error, [role=alert]") || [...form.elements].some((field) => typedIn.has(field));
}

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
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) formData.set("csrfmiddlewaretoken", token[1]);
});

// A live form sends itself as one types, but not once it is closed or has a clash to show.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, triggeringEvent } = event.detail;
  const closed = panel.contains(form) && !panel.open;
  if (triggeringEvent?.type === "input" && (closed || form.dataset.live === "no")) event.preventDefault();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  leaving = detail.xhr.getResponseHeader("HX-Redirect") !== null;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const { elt: source, triggeringEvent: event, verb } = detail.requestConfig;
  polled = source.matches("[data-poll]");
  if (polled || detail.target.id === "meaning-body") return;
  const submitted = verb === "post" && event?.type === "submit";
  if (submitted) [...source.elements].forEach((field) => typedIn.delete(field));
  const resets = (event?.submitter ?? source).dataset?.resets;
  if (resets) typedIn.delete(document.getElementById(resets));
  panelTrouble.hidden = true;
  if (detail.target.id !== "panel-body") {
    if (submitted && panel.contains(source)) panel.close();
    if (submitted) place = placeOf(document.activeElement, event.submitter);
  } else if (verb === "get" && source.matches("a")) {
    detail.target.replaceChildren();
  }
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const { elt: source, triggeringEvent: event, verb } = detail.requestConfig;
  showLocalTimes();
  if (detail.target.id === "panel-body") {
    if (!panel.open && event?.type !== "input") panel.showModal();
    if (verb === "get") (panel.querySelector("input:required:not([value]), [data-first]") ?? panel.querySelector("h2")).focus();
    if (detail.xhr.status === 422) panel.querySelector(".error, .bad")?.scrollIntoView({ block: "center" });
  } else if (detail.target.id === "meaning-body") {
    if (!meaning.open) trail = [];
    if (source === meaningBack) trail.splice(-2);
    trail.push({ href: detail.pathInfo.requestPath, name: meaning.querySelector("h2").textContent });
    const previous = trail.at(-2);
    Object.assign(meaningBack, { hidden: !previous, href: previous?.href ?? "#", textContent: `‹ Back to ${previous?.name}` });
    if (!meaning.open) meaning.showModal();
    meaning.querySelector("h2").focus();
    meaning.scrollTop = 0;
  } else if (source.dataset?.thenShow) {
    const next = document.getElementById(source.dataset.thenShow);
    focusOn(next);
    next?.scrollIntoView();
  } else if (place) {
    keepPlace(place);
    // On a phone, a long form's error can be a screen away from its button.
    const fault = detail.xhr.status === 422 && (source.querySelector("[role=alert]") ?? source.querySelector(".error"));
    if (fault) fault.scrollIntoView({ block: "nearest" });
  }
  place = null;
});

function focusOn(part) {
  part?.setAttribute("tabindex", "-1");
  part?.focus({ preventScroll: true });
}

function placeOf(focused, pressed) {
  const around = [];
  for (let part = focused; part?.closest("main"); part = part.parentElement) around.push(part);
  return { around, pressed, value: pressed?.value, top: pressed?.getBoundingClientRect().top };
}

// A button stays under the thumb when the page grows above it, and focus stays near one that is gone.
function keepPlace({ around, pressed, value, top }) {
  if (pressed?.closest("#page") && pressed.isConnected && pressed.offsetParent && pressed.value === value) {
    scrollBy(0, pressed.getBoundingClientRect().top - top);
  }
  if (document.activeElement === document.body) {
    focusOn(around.find((part) => part.isConnected && !part.matches("a, button, input, select, textarea")));
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-panel], a[data-term]");
  if (link && !(event.metaKey || event.ctrlKey || event.shiftKey)) {
    event.preventDefault();
    const place = link.matches("[data-term]") ? { target: "#meaning-body", select: "#meaning-body" } : {};
    htmx.ajax("GET", link.getAttribute("href"), { source: link, event, ...place })?.catch(() => null);
  } else if (event.target.closest(".message")) {
    if (event.target.matches(".dismiss")) focusOn(document.getElementById("main"));
    event.target.closest(".message").remove();
  }
});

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

window.addEventListener("beforeunload", (event) => {
  const unsaved = [...document.querySelectorAll("#page textarea, #panel[open] textarea")]
    .some((box) => typedIn.has(box) && box.value.trim() !== box.defaultValue.trim());
  if (unsaved && !leaving) event.preventDefault();
});

// The question goes outside htmx's queue, so that a slow answer holds up nothing.
async function poll() {
  const mark = document.querySelector("[data-poll]");
  if (mark && !document.hidden && !leaving) {
    const reply = await fetch(mark.dataset.poll, { signal: AbortSignal.timeout(10000) }).catch(() => null);
    const lost = reply?.status === 404;
    mark.hidden = leaving || lost || Boolean(reply?.ok);
    document.getElementById("lost").hidden = leaving || !lost;
    if (reply?.status === 205 && !leaving) {
      await htmx.ajax("GET", location.pathname + location.search, { source: mark })?.catch(() => null);
    }
  }
  setTimeout(poll, POLL_MS);
}
setTimeout(poll, POLL_MS);

function showLocalTimes() {
  // The server's day may already be tomorrow. Sweden writes dates as the field wants them.
  const day = document.querySelector("[data-today='yes'] [type='date']");
  if (day && !typedIn.has(day)) day.value = new Date().toLocaleDateString("sv");
  for (const time of document.querySelectorAll("time[datetime*='T']")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    time.textContent = moment.toLocaleString([], { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  }
}
showLocalTimes();
document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

// Over a table's plain HTTP there is no navigator.clipboard.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  getSelection().selectAllChildren(target.closest(".link, .copyable").querySelector("code"));
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it by hand";
});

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

// A roll's working covers much of a phone, so it folds away as one turns to something else.
for (const name of ["pointerdown", "wheel", "keydown"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.closest?.("#latest")) document.querySelector("#latest [open]")?.removeAttribute("open");
  }, { passive: true });
}

// The arrow keys walk the search box's suggestions, and Escape puts them away.
document.addEventListener("keydown", (event) => {
  const stops = [...event.target.closest("#lookup")?.querySelectorAll("input, a") ?? []];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (stops.length && event.key === "Escape") event.target.blur();
  if (!stops.length || !step) return;
  event.preventDefault();
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
});
