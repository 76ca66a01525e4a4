// This module sends the stored taps in order, each until it is answered. The server answers a key
// that it has seen without acting again, so a tap may be sent twice, and by several tabs.
import { panel } from "./dialogs.js";
import { typedIn } from "./forms.js";
import { mayRefuse, parse } from "./fragments.js";
import { bringUpToDate, LINKS } from "./navigation.js";
import { isListening } from "./push.js";
import { sendFirst } from "./queue.js";
import { user } from "./storage.js";
import { announce, forget, formsOf, isStorageKey, origins, save, setStalled, spent, stalled, textFieldsOf, valuesOf, waitingTaps } from "./taps.js";

const TYPING_PAUSE_MS = 500;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const FIRST_TIMEOUT_MS = 6000;
// A tap that the site itself keeps failing on must not hold up the rest for ever.
const MOST_SERVER_ERRORS = 3;
// A database that is busy or restarting gets about a minute.
const MOST_OUTAGES = 20;
export const PATIENCE_MS = 1000;

// htmx needs an element to send from, and a tap's own form may be gone.
const sender = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
let timer = null;
let isSending = false;
// These count the tries at the first tap.
let failures = 0;
let serverErrors = 0;
// Why the last try failed, in a sentence for the bar.
let cause = "";
// Whether a tap has been answered whose effect may be missing from the page on screen.
let isPageBehind = false;

const isOnItsPage = (tap) => new URL(tap.page).pathname === location.pathname;

// Return the tap's form and event, if the player still has that form before them.
function originOf(tap) {
  const { form, isReleased } = origins.get(tap.key) ?? {};
  const isShown = form?.isConnected && !form.closest("#panel:not([open])");
  return isShown && !isReleased && isOnItsPage(tap) ? origins.get(tap.key) : null;
}

function sendIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(send, ms);
}

function send() {
  clearTimeout(timer);
  const isEmpty = !waitingTaps().length;
  if (!isSending && !isEmpty) {
    isSending = true;
    sendFirst(sendOldest);
  } else if (!isSending) {
    failures = 0;
    setStalled("");
    if (isPageBehind) bringUpToDate();
    isPageBehind = false;
  }
  announce("changed");
}

// What is still being typed waits for a pause, unless there is a tap behind it.
function sendAfterTyping() {
  const [tap, ...later] = waitingTaps();
  if (!tap?.isTyping || tap.wasSent || later.length) return send();
  sendIn(TYPING_PAUSE_MS);
  announce("changed");
}

async function sendOldest() {
  const [tap] = waitingTaps();
  const isAnswered = !tap || await post(tap);
  isSending = false;
  if (isAnswered) {
    failures = serverErrors = 0;
    setStalled("");
    return sendAfterTyping();
  }
  setStalled(cause);
  sendIn(Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
  if (Date.now() - tap.madeAt > PATIENCE_MS) waitingTaps().forEach(release);
  announce("changed");
}

async function post(tap) {
  save(Object.assign(tap, { wasSent: true }));
  cause = "No connection.";
  const { form: source = sender, event } = originOf(tap) ?? {};
  let isAnswered = false;
  // These listen at the source, since events do not reach the document once its page is left.
  const listening = new AbortController();
  const listen = (name, listener) => source.addEventListener(name, listener, { signal: listening.signal });
  listen("htmx:configRequest", ({ detail }) => configure(detail, tap));
  listen("htmx:beforeOnLoad", (reply) => { isAnswered = receive(reply, tap); });
  const headers = { "Idempotency-Key": tap.key, "Eda-User": user };
  await htmx.ajax("POST", tap.address, { source, event, headers }).catch(() => null);
  listening.abort();
  return isAnswered;
}

// The request holds what the form did when it was tapped, whatever it holds by now.
function configure(request, tap) {
  for (const name of [...request.formData.keys()]) {
    if (name !== "csrfmiddlewaretoken") request.formData.delete(name);
  }
  for (const [name, value] of valuesOf(tap)) request.formData.append(name, value);
  request.errors.length = 0;
  request.timeout = Math.min(FIRST_TIMEOUT_MS * (1 + failures), htmx.config.timeout);
  if (!isOnItsPage(tap)) request.headers["HX-Current-URL"] = tap.page;
}

// Return whether the reply settles the tap. htmx goes on with it only if it is for what is on screen.
function receive(event, tap) {
  const { xhr } = event.detail;
  const hide = () => {
    event.preventDefault();
    event.stopPropagation();
  };
  const html = event.detail.requestConfig.complete(xhr.responseText);
  const reply = (xhr.status !== 200 || mayRefuse(html)) && parse(html);
  if (isFromGateway(xhr, html) || isWorthRetrying(xhr, reply)) {
    hide();
    return false;
  }
  const origin = originOf(tap);
  const isPage = xhr.status === 200 && !xhr.getResponseHeader("HX-Retarget");
  let isShown = origin || (isPage && isOnItsPage(tap));
  const refusal = reply && refusalIn(reply, xhr.status);
  forget(tap);
  const later = waitingTaps();
  const isRetyped = tap.isTyping && later.some(({ key }) => origin && origins.get(key)?.form === origin.form);
  // The next tap's reply would wipe a message off the page before it was read.
  if (refusal && !isRetyped && (!origin || origin.isLeft || later.length)) {
    // Someone else may have the device, if the server says that this user is signed out.
    save({ ...tap, refusal }, { onDevice: xhr.status !== 409 });
    event.detail.requestConfig.isInBar = true;
    // A panel that opened by itself would invite the player to do it again.
    if (xhr.getResponseHeader("HX-Retarget") === "#panel-body" && !panel.contains(origin?.form ?? null)) isShown = false;
  }
  if (!refusal) later.forEach((other) => rebase(other, tap));
  if (origin && ["HX-Redirect", "HX-Push-Url"].some((name) => xhr.getResponseHeader(name))) {
    spent.add(origin.form);
    setTimeout(() => spent.delete(origin.form), FIRST_TIMEOUT_MS);
  }
  isPageBehind = !isShown;
  if (!isShown) hide();
  return true;
}

// A proxy answers for a site that is down, and a public wifi may answer with a page of its own.
function isFromGateway(xhr, html) {
  if (xhr.status === 200) return !html.includes(' id="page"') && !/^hx-/im.test(xhr.getAllResponseHeaders());
  return xhr.status > 500 && !html.includes(' id="trouble"');
}

function isWorthRetrying(xhr, reply) {
  if (xhr.status < 500) return false;
  const isOutage = xhr.getResponseHeader("Retry-After");
  // The first sentence of an outage's page names its cause.
  cause = isOutage && reply.getElementById("trouble")?.textContent.match(/\w[^.]*\./)?.[0] || "The site has a fault.";
  return ++serverErrors < (isOutage ? MOST_OUTAGES : MOST_SERVER_ERRORS);
}

function refusalIn(reply, status) {
  const where = { 200: ".message.error span", 422: "form .error, form [role=alert]" }[status] ?? "#trouble";
  // A form's error may speak of the form, which the player no longer sees.
  const text = reply.querySelector("[data-if-late]")?.dataset.ifLate
    ?? [...reply.querySelectorAll(where)].map((part) => part.textContent).join(" ").trim();
  return text.replace(/\s+/g, " ") || (status >= 400 ? "The site could not take it." : "");
}

// An edit names the text that it replaces. After our own earlier edit, that is what we wrote.
function rebase(tap, saved) {
  if (tap.address !== saved.address) return;
  const [values, before] = [valuesOf(tap), valuesOf(saved)];
  for (const [name, text] of before) {
    if (values.has(`seen_${name}`) && text !== before.get(`seen_${name}`)) values.set(`seen_${name}`, text);
  }
  if (`${values}` !== tap.body) save({ ...tap, body: `${values}` });
}

// With no connection, the player gets on with other things as if the tap had gone through.
function release(tap) {
  const origin = originOf(tap);
  if (origin?.form.matches("#panel form")) {
    origin.isReleased = true;
    panel.close();
  } else if (origin?.form.hasAttribute("data-clears")) {
    origin.isReleased = true;
    const values = valuesOf(tap);
    for (const field of textFieldsOf(origin.form).filter(({ name, value }) => value === values.get(name))) {
      field.value = field.defaultValue = "";
      typedIn.delete(field);
    }
    announce("cleared", { form: origin.form });
  }
}

document.addEventListener("outbox:added", sendAfterTyping);
document.addEventListener("htmx:afterSettle", () => stalled && send());

// A refusal that the bar shows needs no message too.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.isInBar) document.querySelectorAll(".message.error").forEach((message) => message.remove());
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("a") || !waitingTaps().length) return;
  // The page is about to go, and would take a refusal with it, so that belongs in the bar.
  if (target.closest(LINKS)) origins.forEach((origin) => { origin.isLeft = true; });
  // Typing is sent before the player leaves, so that the next page has it.
  send();
}, true);
for (const name of ["online", "visibilitychange"]) addEventListener(name, send);

// Another tab sends its own taps. This one takes over only if that one falls silent.
addEventListener("storage", ({ key, oldValue, newValue }) => {
  if (!isStorageKey(key)) return;
  const answered = !newValue && JSON.parse(oldValue);
  // Only a page that showed the tap has to catch up, and a socket tells it to anyway.
  isPageBehind ||= answered?.wasSent && !answered.refusal && !isListening() && formsOf(answered).length > 0;
  if (!stalled) sendIn(waitingTaps().length ? LONGEST_RETRY_MS : 0);
  announce("changed");
});

// htmx reads its settings first.
document.addEventListener("DOMContentLoaded", send);
