// This module turns each form that is submitted, or that saves as one types, into a tap: one
// intent with its own idempotency key, which is stored until outbox.js has an answer to it.
import { claimKeys, storedKeys, withStorage } from "./storage.js";

const prefix = claimKeys("eda-outbox");
const DOUBLE_TAP_MS = 400;
const TEXT_FIELDS = "textarea, input:is([type=text], :not([type])):not([inputmode])";

// This page holds on to its own taps, since another tab may send one and take its reply.
const madeHere = new Map();
// The form and the event that each of those came from, by key.
export const origins = new Map();
// These forms have led to another page, which is still loading.
export const spent = new WeakSet();
let lastTap = null;
// Why the oldest tap has not gone through, or "" while all is well.
export let stalled = "";
export const setStalled = (cause) => { stalled = cause; };

export const addressOf = (form) => form.getAttribute("hx-post");
export const textFieldsOf = (form) => [...form.querySelectorAll(TEXT_FIELDS)];
export const valuesOf = (tap) => new URLSearchParams(tap.body);
export const textsOf = (tap) => tap.texts.map((name) => valuesOf(tap).get(name)).filter(Boolean);
const withoutQuery = (address) => address.split("?")[0];
export const formsOf = (tap) => [...document.querySelectorAll("form[hx-post]")]
  .filter((form) => withoutQuery(addressOf(form)) === withoutQuery(tap.address));
export const isStorageKey = (key) => key?.startsWith(prefix());
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));

// Each tap is an item of its own, so that two tabs never overwrite each other's.
export function allTaps() {
  const stored = storedKeys(prefix()).map((key) => withStorage((storage) => JSON.parse(storage.getItem(key))));
  const taps = new Map([...madeHere, ...stored.filter(Boolean).map((tap) => [tap.key, tap])]);
  return [...taps.values()].sort((one, other) => one.madeAt - other.madeAt);
}

export const waitingTaps = () => allTaps().filter((tap) => !tap.refusal);

export function save(tap, { onDevice = true } = {}) {
  const isStored = onDevice && withStorage((storage) => storage.setItem(prefix() + tap.key, JSON.stringify(tap))) !== null;
  if (!isStored) withStorage((storage) => storage.removeItem(prefix() + tap.key));
  if (!isStored || origins.has(tap.key)) madeHere.set(tap.key, tap);
}

export function forget({ key }) {
  madeHere.delete(key);
  origins.delete(key);
  withStorage((storage) => storage.removeItem(prefix() + key));
}

function labelOf(form, button, field) {
  const action = button?.getAttribute("aria-label") ?? button?.textContent ?? field?.labels?.[0]?.textContent;
  const subject = form.closest("#panel")?.querySelector("h2").textContent;
  // A switch has one name for both of its ways.
  const way = button?.matches("[data-switch][aria-pressed=true]") ? " (off)" : "";
  return [subject, action ?? "Save"].filter(Boolean).map((text) => text.trim().replace(/\s+/g, " ")).join(": ") + way;
}

function tapOf(form, event) {
  const { submitter: button } = event;
  const values = new URLSearchParams(new FormData(form, button));
  for (const name of ["csrfmiddlewaretoken", "once"]) values.delete(name);
  return {
    key: [...crypto.getRandomValues(new Uint32Array(4))].join("-"),
    // The clock may be put back, and the order must hold.
    madeAt: Math.max(Date.now(), (allTaps().at(-1)?.madeAt ?? 0) + 1),
    address: addressOf(form),
    body: `${values}`,
    page: location.href,
    title: document.title.replace(/ · Eda$/, ""),
    label: labelOf(form, button, event.target),
    button: button && { name: button.name, value: button.value },
    texts: textFieldsOf(form).map((field) => field.name),
    isTyping: event.type === "input",
  };
}

// Counters, switches and choices show each tap at once, so a second one is meant.
function isAccidental(tap, form, button) {
  if (spent.has(form)) return true;
  if (tap.isTyping || button?.matches("[data-counter], [data-switch], [data-repeats]")) return false;
  const waiting = waitingTaps();
  const takesOne = form.matches("[data-single=yes], #panel form");
  if (takesOne && waiting.some(({ key }) => origins.get(key)?.form === form)) return true;
  if (button?.matches("[aria-pressed=false]")) return false;
  const recent = lastTap && tap.madeAt - lastTap.madeAt < DOUBLE_TAP_MS ? [lastTap] : [];
  // A tap is meant again once the player has gone on to something else. With no connection, so is
  // a plain button's: the bar counts it, and offers to cancel it.
  const isPlain = [...form.elements].every((field) => field.matches("button, [type=hidden]"));
  const pending = stalled && isPlain ? [] : waiting.slice(-1).filter(({ key }) => !origins.get(key)?.isReleased);
  return [...pending, ...recent].some((other) => !other.isTyping && other.address === tap.address && other.body === tap.body);
}

function add(form, event) {
  const tap = tapOf(form, event);
  if (isAccidental(tap, form, event.submitter)) return;
  const previous = waitingTaps().at(-1);
  if (previous?.isTyping && !previous.wasSent && origins.get(previous.key)?.form === form) forget(previous);
  origins.set(tap.key, { form, event });
  save(tap);
  lastTap = tap;
  announce("added", { form });
}

// htmx has a submitted form ready to send. A preview changes nothing, and is never worth keeping.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, verb, triggeringEvent: cause, etc } = event.detail;
  const isFromOutbox = etc.headers?.["Idempotency-Key"];
  if (verb !== "post" || cause?.type !== "submit" || isFromOutbox) return;
  if (form.hasAttribute("data-direct") || cause.submitter?.name === "preview") return;
  event.preventDefault();
  add(form, cause);
}, true);

document.addEventListener("input", (event) => {
  const { form } = event.target;
  if (form?.dataset.live === "saves" && form.checkValidity()) add(form, event);
});

// Another tab has begun to send one of this page's taps, which can then no longer be cancelled.
addEventListener("storage", ({ key, newValue }) => {
  const tap = isStorageKey(key) && JSON.parse(newValue);
  if (madeHere.has(tap?.key)) madeHere.get(tap.key).wasSent ||= tap.wasSent;
});

addEventListener("beforeunload", (event) => {
  const isStored = ({ key }) => withStorage((storage) => storage.getItem(prefix() + key));
  if (!waitingTaps().every(isStored)) event.preventDefault();
});
