// This module refreshes the page when it has changed. The socket says when, or else it polls.
import { leaving } from "./forms.js";
import { hangUp, isListening, listen, push } from "./push.js";

// A change is to reach every device within three seconds, which leaves one for the network.
const POLL_MS = 2000;
// A character who is in no party changes only on their player's other devices.
const SELDOM_MS = 30000;

const requests = new Set();
// The address that the server has said is out of date.
let outdated = null;
// Whether the page may have missed something, so that it must poll whatever the socket says.
let inDoubt = false;
let polledAt = Date.now();
let isChecking = false;

const currentMark = () => (document.hidden || leaving ? null : document.querySelector("[data-poll]"));

function followPage() {
  const { socket, poll } = currentMark()?.dataset ?? {};
  if (!socket) hangUp();
  else if (isListening() || !inDoubt) listen(socket, poll);
}

const isOutdated = () => Boolean(outdated) && outdated === currentMark()?.dataset.poll;

async function check() {
  const mark = currentMark();
  if (!mark || isChecking) return;
  isChecking = true;
  if (!isOutdated() && isPollDue(mark)) await poll(mark);
  // The reply to a request under way may bring this very change, and then no other is needed.
  while (isOutdated() && !requests.size) await refresh();
  isChecking = false;
  followPage();
}

function isPollDue(mark) {
  const isEarly = "seldom" in mark.dataset && Date.now() - polledAt < SELDOM_MS;
  return inDoubt || !(isListening() || isEarly);
}

// The question goes outside htmx's queue, so that a slow answer holds up nothing.
async function poll(mark) {
  const address = mark.dataset.poll;
  const reply = await fetch(address, { signal: AbortSignal.timeout(10000) }).catch(() => null);
  polledAt = Date.now();
  if (address !== currentMark()?.dataset.poll) return;
  const isLost = reply?.status === 404;
  inDoubt = !reply?.ok;
  mark.hidden = isLost || !inDoubt || "seldom" in mark.dataset;
  document.getElementById("lost").hidden = !isLost;
  if (reply?.status === 205) outdated = address;
}

async function refresh() {
  const address = outdated;
  outdated = null;
  await htmx.ajax("GET", location.pathname + location.search, { source: currentMark() })?.catch(() => null);
  inDoubt = address === currentMark()?.dataset.poll;
}

function checkAfresh() {
  inDoubt = true;
  check();
}

setInterval(check, POLL_MS);
push.addEventListener("dropped", checkAfresh);
push.addEventListener("changed", ({ detail: address }) => {
  outdated = address;
  check();
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  requests.add(xhr);
  xhr.addEventListener("loadend", () => {
    requests.delete(xhr);
    if (isOutdated()) check();
  });
});

// After a sleep or a change of network, a socket may look open and be dead.
for (const [target, name] of [[document, "visibilitychange"], [window, "online"], [window, "offline"]]) {
  target.addEventListener(name, () => {
    hangUp();
    checkAfresh();
  });
}

new MutationObserver(followPage).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-poll"] });
followPage();
