// This module runs an offline copy: it tells its age, and gives way to the live page once the
// server answers again and has every change.
import "./offline-dice.js";
import "./offline-rules.js";
import { isReachable, waitingTaps } from "./site.js";

const CHECK_MS = 1000;
// A page is not taken from someone who has touched it this lately.
const IDLE_MS = 5000;
const MINUTES_IN = { day: 24 * 60, hour: 60, minute: 1 };

// The service worker names the page that this copy stands in for.
const from = new URLSearchParams(location.search).get("from");
const live = from?.startsWith("/") ? location.origin + from : null;
let touchedAt = null;

function showAge() {
  const time = document.querySelector("[data-made]");
  const minutes = (Date.now() - new Date(time?.dataset.made)) / 60000;
  const [unit, length] = Object.entries(MINUTES_IN).find(([, each]) => minutes >= each) ?? [];
  const age = unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(minutes / length), unit) : "a moment ago";
  if (time && time.textContent !== age) time.textContent = age;
}

// A term leads to the copy of the rules, and a panel that only the server can fill does not open.
function adaptPage() {
  for (const link of document.querySelectorAll("a[data-term]:not(#meaning-back)")) delete link.dataset.term;
  for (const link of document.querySelectorAll("#page a[data-panel]:not([data-template])")) link.removeAttribute("href");
  if (live) document.querySelector("[data-leave]")?.setAttribute("href", live);
  showAge();
}

function isInUse() {
  if (touchedAt && (document.querySelector("[data-reads-on]") || Date.now() - touchedAt < IDLE_MS)) return true;
  const isWriting = [...document.querySelectorAll("#page textarea")].some((field) => field.value);
  return isWriting || document.querySelector("dialog[open], .message.error") || waitingTaps().length;
}

// Behind a proxy, the probe may be answered while pages still are not.
async function doesAnswer(address) {
  const asking = { method: "HEAD", headers: { Purpose: "prefetch" }, signal: AbortSignal.timeout(10000) };
  return fetch(address, asking).then(({ status }) => status < 500, () => false);
}

async function check() {
  if (!document.hidden) {
    showAge();
    const isOnline = await isReachable();
    document.documentElement.classList.toggle("online", isOnline);
    if (isOnline && live && !isInUse() && await doesAnswer(live) && !isInUse()) return location.replace(live);
  }
  setTimeout(check, CHECK_MS);
}

for (const name of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(name, () => { touchedAt = Date.now(); }, { passive: true });
}
document.addEventListener("htmx:afterSettle", adaptPage);
adaptPage();
check();
