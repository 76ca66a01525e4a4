// This module shows the waiting taps on the page, before the server has answered them. The markup
// says what a button does. The server's next page replaces it all, and so corrects a wrong guess.
import { typedIn } from "./forms.js";
import { element } from "./messages.js";
import { formsOf, origins, textFieldsOf, textsOf, valuesOf, waitingTaps } from "./taps.js";

const all = (selector) => [...document.querySelectorAll(selector)];

function write(part, name, value) {
  if (name === "text") part.textContent = value;
  else if (value === null) part.removeAttribute(name);
  else part.setAttribute(name, value);
}

// What the server sent is noted on the element itself, so that the note goes when a morph renews it.
function change(part, changes) {
  const sent = JSON.parse(part.dataset.sent ?? "{}");
  for (const [name, value] of Object.entries(changes)) {
    if (!(name in sent)) sent[name] = name === "text" ? part.textContent : part.getAttribute(name);
    write(part, name, value);
  }
  part.dataset.sent = JSON.stringify(sent);
}

function restore(part) {
  for (const [name, value] of Object.entries(JSON.parse(part.dataset.sent))) write(part, name, value);
  delete part.dataset.sent;
}

function buttonOf(tap) {
  const { key, button } = tap;
  // Only its name tells a button from the others that post to the same address.
  // A form that was cleared for the next entry must not look busy with the last.
  if (!button?.name) return origins.get(key)?.isReleased ? null : origins.get(key)?.event.submitter;
  return formsOf(tap)
    .flatMap((form) => [...form.elements])
    .find(({ type, name, value }) => type === "submit" && name === button.name && value === button.value);
}

function count(button) {
  const { counter, step, least = 0, most = Infinity } = button.dataset;
  const name = CSS.escape(counter);
  const readings = all(`[data-reading=${name}]`);
  const after = Number(readings[0]?.textContent) + Number(step);
  if (!(step < 0 ? after >= least : after <= most)) return change(button, { "aria-busy": true });
  all(`[data-segment=${name}]`).forEach((segment, index) => change(segment, { class: index < after ? "filled" : null }));
  for (const reading of readings) change(reading, { text: after });
  for (const bar of all(`[data-bar=${name}]`)) change(bar, { width: `${100 * after / Math.max(bar.dataset.full, 1)}%` });
}

// The button then sends the opposite, as the server's next one will.
function flip(button) {
  const [, name, value] = button.dataset.switch.match(/(.*?)=(.*)/s);
  const pressed = button.getAttribute("aria-pressed") !== "true";
  change(button, { name, value, "data-switch": `${button.name}=${button.value}`, "aria-pressed": pressed });
}

function choose(button) {
  for (const other of [...button.form.elements].filter(({ name }) => name === button.name)) {
    change(other, { "aria-pressed": other === button });
  }
}

function showTap(button) {
  if (button.matches("[aria-disabled=true]")) change(button, { "aria-busy": true });
  else if (button.matches("[data-counter]")) count(button);
  else if (button.matches("[data-switch]")) flip(button);
  else if (button.matches("[aria-pressed=false]")) choose(button);
  else change(button, { "aria-busy": true });
}

// A form that edits text starts from the edit that is waiting, or its next save would undo that.
function showEdits(tap) {
  const values = valuesOf(tap);
  for (const field of formsOf(tap).flatMap(textFieldsOf)) {
    const isEdit = tap.isTyping ? values.has(field.name) : values.has(`seen_${field.name}`);
    if (isEdit && !typedIn.has(field)) field.value = values.get(field.name);
  }
}

// A form that was cleared for the next entry has the waiting one under it.
function showEntry(tap) {
  const form = formsOf(tap).find((each) => each.hasAttribute("data-clears"));
  if (!form || (origins.get(tap.key)?.form === form && !origins.get(tap.key).isReleased)) return;
  const texts = textsOf(tap).map((text) => element("p", { className: "typed" }, text));
  const note = element("p", { className: "eyebrow" }, "Waiting to be sent");
  form.after(element("article", { className: "unsent card stack tight" }, note, ...texts));
}

function showAll() {
  all(".unsent").forEach((entry) => entry.remove());
  all("[data-sent]").forEach(restore);
  for (const tap of waitingTaps()) {
    const button = buttonOf(tap);
    if (button) showTap(button);
    showEdits(tap);
    showEntry(tap);
  }
}
for (const name of ["outbox:changed", "htmx:afterSettle"]) document.addEventListener(name, showAll);
