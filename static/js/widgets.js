// This module holds the small helps that stand alone: local times, copying, and the keyboard's.
import { typedIn } from "./forms.js";
import { focusOn } from "./refresh.js";

// The server writes dates in this time zone, on pages and in PDFs.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `eda_time_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

// Making a format takes far longer than using one.
const CLOCK = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const formats = {};

function showLocalTimes() {
  // The server's day may already be tomorrow. Sweden writes dates as the field wants them.
  const day = document.querySelector("[data-today='yes'] [type='date']");
  if (day && !typedIn.has(day)) day.value = new Date().toLocaleDateString("sv");
  for (const time of document.querySelectorAll("time[datetime*='T']")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const text = (formats[year] ??= new Intl.DateTimeFormat([], { year, ...CLOCK })).format(moment);
    if (time.textContent !== text) time.textContent = text;
  }
}
showLocalTimes();
document.addEventListener("htmx:afterSettle", showLocalTimes);

// Over a table's plain HTTP there is no navigator.clipboard.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  getSelection().selectAllChildren(target.closest(".link, .copyable").querySelector("code"));
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it by hand";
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
  if (stops.length && event.key === "Escape") focusOn(document.getElementById("content"));
  if (!stops.length || !step) return;
  event.preventDefault();
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
});

// These stand over the page. Their heights vary, so `scroll-padding` cannot always clear them.
const BARS = ".bar, .tabs, .dock, .onward, .tally, .in-reach, .decision, .compare-bar, .message, .outbox";
// The element of the page that last had the focus, and then each that holds it.
let lastFocus = [];

function uncoverFocus() {
  const focused = document.querySelector(":focus-visible:not([tabindex='-1'])");
  const box = focused?.getClientRects()[0];
  // A tall text box may never be clear, and must not scroll as one types.
  if (!box || box.height > innerHeight / 3) return;
  const barAt = (y) => document.elementFromPoint(box.left + box.width / 2, y)?.closest(BARS);
  const isCovered = [box.top + 4, box.bottom - 4].map(barAt).some((bar) => bar && !bar.contains(focused));
  if (isCovered) focused.scrollIntoView({ block: "center" });
}

// A change from another device can remove what had the focus, or what a panel would give it back to.
function keepFocus() {
  const isLost = !document.activeElement.closest("#page, #outbox") && !document.querySelector("dialog[open]");
  if (isLost && lastFocus[0]?.isConnected === false) focusOn(lastFocus.find((part) => part.offsetHeight > 1));
  uncoverFocus();
}

document.addEventListener("focusin", ({ target }) => {
  if (target.closest("main")) lastFocus = [];
  for (let part = target; part.closest("main"); part = part.parentElement) lastFocus.push(part);
  requestAnimationFrame(uncoverFocus);
});
for (const name of ["htmx:afterSettle", "close"]) {
  document.addEventListener(name, () => requestAnimationFrame(keepFocus), true);
}
