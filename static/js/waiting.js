// This module draws the bar at the foot of the screen, which lists the taps that are waiting and
// those that were refused after the player had moved on.
import { element } from "./messages.js";
import { PATIENCE_MS } from "./outbox.js";
import { focusOn } from "./refresh.js";
import { allTaps, announce, forget, save, stalled, textsOf, waitingTaps } from "./taps.js";

const summary = element("span", { role: "status" });
const list = element("ul", { className: "rows" });
const waiting = element("details", { hidden: true }, element("summary", {}, summary), list);
const refused = element("div", { role: "alert" });
const bar = element("aside", { id: "outbox", className: "outbox", ariaLabel: "Unsaved changes" }, refused, waiting);
const root = document.documentElement;
let redrawing = null;

// Like taps share a line.
function grouped(taps) {
  const groups = new Map();
  for (const tap of taps) {
    const likeness = JSON.stringify([tap.address, tap.label, tap.refusal, textsOf(tap)]);
    groups.set(likeness, [...groups.get(likeness) ?? [], tap]);
  }
  return [...groups.values()];
}

function heading([tap, ...others]) {
  const times = others.length ? ` ×${others.length + 1}` : "";
  return [element("b", {}, tap.label + times), " ", element("small", { className: "quiet" }, tap.title)];
}

// A tap that was sent may have arrived, and the oldest may be on its way from another tab.
// Typing stays in its field, so there is nothing to take back.
const cancellable = ({ key }) => waitingTaps().slice(1).find((tap) => tap.key === key && !tap.wasSent && !tap.isTyping);

function cancel(tap) {
  if (cancellable(tap)) {
    forget(tap);
    if (textsOf(tap).length) save({ ...tap, refusal: "You cancelled it." });
  }
  announce("changed");
  summary.parentElement.focus();
}

function waitingRow(group) {
  const last = group.at(-1);
  const label = group.length > 1 ? "Cancel one" : "Cancel";
  const properties = { className: "button small", ariaLabel: `${label}: ${last.label}`, onclick: () => cancel(last) };
  const button = cancellable(last) ? element("button", properties, label) : "";
  const text = textsOf(group[0]).join(" · ");
  const excerpt = text ? element("p", { className: "excerpt" }, text) : "";
  return element("li", {}, element("div", { className: "grow" }, ...heading(group), excerpt), button);
}

function refusedRow(group) {
  const [tap] = group;
  const value = textsOf(tap).join("\n\n");
  const onclick = () => {
    group.forEach(forget);
    draw();
    focusOn(document.getElementById("content"));
  };
  return element("div", { className: "refused bad" },
    element("div", { className: "grow" },
      element("p", {}, "Not done: ", ...heading(group)),
      element("p", {}, tap.refusal),
      value ? element("textarea", { value, readOnly: true, rows: 3, ariaLabel: "What you typed" }) : ""),
    element("button", { type: "button", className: "dismiss", ariaLabel: `Dismiss: ${tap.label}`, onclick }));
}

// A list is drawn again only when it has changed, or it would lose what is selected in it.
function fill(parent, taps, row) {
  const keys = taps.map(({ key }) => key).join();
  if (keys !== parent.dataset.keys) parent.replaceChildren(...grouped(taps).map(row));
  parent.dataset.keys = keys;
}

function draw() {
  const taps = allTaps();
  const unsent = taps.filter((tap) => !tap.refusal);
  const age = unsent.length ? Date.now() - unsent[0].madeAt : 0;
  // The bar stays away from a network that is merely slow, since it moves the controls above it.
  const wait = (stalled ? PATIENCE_MS : 3 * PATIENCE_MS) - age;
  clearTimeout(redrawing);
  if (unsent.length && wait > 0) redrawing = setTimeout(draw, wait);
  waiting.hidden = !unsent.length || (waiting.hidden && wait > 0);
  const changes = unsent.length === 1 ? "1 change" : `${unsent.length} changes`;
  const text = stalled ? `${stalled} ${changes} will be sent.` : `Sending ${changes}…`;
  if (summary.textContent !== text) summary.textContent = text;
  fill(list, waiting.hidden ? [] : unsent, waitingRow);
  fill(refused, taps.filter((tap) => tap.refusal), refusedRow);
  root.classList.toggle("sending", unsent.length > 0 && !stalled);
}

document.body.append(bar);
document.addEventListener("outbox:changed", draw);
// Whatever else stands at the foot of the screen makes room.
new ResizeObserver(() => root.style.setProperty("--outbox", `${bar.offsetHeight}px`)).observe(bar);
