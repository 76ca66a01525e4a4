// This module stores prose in the browser as it is typed, until it is saved or discarded, so that
// it outlasts a closed panel and a reload. A form with a textarea needs no markup for it.
import { leaving, typedIn, wasSubmitted } from "./forms.js";
import { mayRefuse, parse } from "./fragments.js";
import { element } from "./messages.js";
import { claimKeys, storedKeys, withStorage } from "./storage.js";
import { addressOf, allTaps, valuesOf } from "./taps.js";

const unsavedPrefix = claimKeys("eda-unsaved");
const PROSE = "textarea:not([readonly])";
const forms = new WeakMap();

// The address says whose text this is. Its `page` and `seen` only say where the form was opened.
function keyOf(form) {
  const address = new URL(form.getAttribute("action"), location);
  for (const name of ["page", "seen"]) address.searchParams.delete(name);
  return unsavedPrefix() + address.pathname + address.search;
}

const same = (one, other) => one.trim() === other.trim();
// A form that previews also has buttons that only change it, and each of those has a name.
const onlyChanges = (form, button) => form.dataset.live === "previews" && Boolean(button?.name);

// This is the unsaved text of one form: its prose, and the titles and names that stand beside it.
class UnsavedText {
  // For each field that has been changed, what it held on the server before that.
  originals = new Map();
  // Stored text that was not put back, because its field has gone or was saved elsewhere since.
  offers = [];
  isRestored = false;
  wasTypedHere = false;

  constructor(form) {
    this.form = form;
    this.key = keyOf(form);
    this.stored = withStorage((storage) => storage.getItem(this.key));
    for (const entry of withStorage(() => JSON.parse(this.stored)) ?? []) {
      const field = this.field(entry.name);
      if (field && same(field.defaultValue, entry.text)) continue;
      if (field && same(field.value, entry.original)) this.restore(field, entry.text);
      else this.offers.push(entry);
    }
    this.store();
    this.showNotices();
    if (this.isRestored) this.preview();
  }

  get fields() {
    return [...this.form.querySelectorAll(`${PROSE}, .fields:has(${PROSE}) [type=text]:not([inputmode])`)];
  }

  // Text that the outbox holds is left out, or it could be put back and saved a second time.
  get changed() {
    const saves = (tap) => tap.address === addressOf(this.form) && !onlyChanges(this.form, tap.button);
    const sent = allTaps().filter(saves).map(valuesOf);
    return this.fields
      .filter((field) => !same(field.value, this.originals.get(field) ?? field.value))
      .filter((field) => !sent.some((values) => values.get(field.name) === field.value));
  }

  field(name) {
    return this.fields.find((field) => field.name === name);
  }

  // A preview sends back what was typed, so a field's default value is the saved one only at first.
  track(field) {
    if (!this.originals.has(field)) this.originals.set(field, field.defaultValue);
  }

  restore(field, text) {
    this.track(field);
    typedIn.add(field);
    field.value = text;
    field.closest("details")?.setAttribute("open", "");
    this.isRestored = true;
  }

  preview() {
    if (this.form.dataset.live === "previews") htmx.trigger(this.form, "input");
  }

  store() {
    const entries = this.changed.map((field) => ({
      name: field.name, label: field.labels[0]?.textContent, text: field.value, original: this.originals.get(field),
    }));
    entries.push(...this.offers);
    const before = this.stored;
    this.stored = entries.length ? JSON.stringify(entries) : null;
    withStorage((storage) => {
      if (this.stored !== null && this.stored !== before) storage.setItem(this.key, this.stored);
      // What another tab has stored since is not ours to remove.
      if (this.stored === null && storage.getItem(this.key) === before) storage.removeItem(this.key);
    });
  }

  // Whatever was typed while the request was on its way is still unsaved.
  markSaved(sent, byButton) {
    for (const field of this.originals.keys()) {
      const text = sent.get(field.name) ?? "";
      if (same(text, field.value)) {
        this.originals.delete(field);
        if (field !== document.activeElement) typedIn.delete(field);
      } else {
        this.originals.set(field, text);
      }
    }
    if (byButton) this.offers = [];
    this.isRestored = false;
    this.store();
    this.showNotices();
  }

  discard() {
    for (const [field, original] of this.originals) {
      field.value = original;
      typedIn.delete(field);
    }
    this.isRestored = false;
  }

  button(label, act) {
    const onclick = () => {
      act();
      this.store();
      this.showNotices();
      this.preview();
      this.form.querySelector(PROSE).focus();
    };
    return element("button", { type: "button", className: "button small", onclick }, label);
  }

  offerNotice(offer) {
    const field = this.field(offer.name);
    const drop = () => this.offers.splice(this.offers.indexOf(offer), 1);
    const use = () => drop() && this.restore(field, offer.text);
    const reason = field ? "which has been changed elsewhere since" : "in a row that is not here";
    return element("div", { className: "notice warn stack tight" },
      element("p", {}, element("strong", {}, `You left this unsaved under “${offer.label}”, ${reason}.`)),
      element("p", { className: "typed" }, offer.text || "(empty)"),
      element("p", { className: "row" }, field ? this.button("Use this text", use) : "", this.button("Discard this text", drop)));
  }

  showNotices() {
    this.notices?.remove();
    const notices = this.offers.map((offer) => this.offerNotice(offer));
    if (this.isRestored) {
      notices.unshift(element("p", { className: "notice row spread" },
        "Your unsaved text is back.", this.button("Discard it", () => this.discard())));
    }
    if (!notices.length) return;
    this.notices = element("div", { id: `unsaved-${this.form.id}`, className: "stack tight", role: "status" }, ...notices);
    this.form.querySelector(".fields").before(this.notices);
  }
}

function restoreAll() {
  for (const form of document.querySelectorAll(`form[hx-post]:has(.fields ${PROSE})`)) {
    if (forms.get(form)?.key === keyOf(form)) continue;
    forms.get(form)?.notices?.remove();
    forms.set(form, new UnsavedText(form));
  }
}

// The server knows nothing of the notices, so a refresh would take them away.
Idiomorph.defaults.callbacks.beforeNodeRemoved = (node) => node !== forms.get(node.closest?.("form"))?.notices;

function wasSaved(detail) {
  const { elt: form, triggeringEvent: event } = detail.requestConfig;
  const onlyPreviewed = wasSubmitted(detail) ? onlyChanges(form, event.submitter) : form.dataset.live === "previews";
  if (onlyPreviewed || detail.xhr.status !== 200) return false;
  const html = detail.xhr.responseText;
  return !(mayRefuse(html) && parse(html).querySelector(".message.error"));
}

document.addEventListener("input", ({ target }) => {
  const unsaved = forms.get(target.form);
  if (!unsaved?.fields.includes(target)) return;
  unsaved.wasTypedHere = true;
  unsaved.track(target);
  unsaved.store();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const { elt, formData, verb } = detail.requestConfig;
  const unsaved = forms.get(elt);
  if (unsaved && verb === "post" && wasSaved(detail)) unsaved.markSaved(formData, wasSubmitted(detail));
  else unsaved?.store();
});

document.addEventListener("outbox:added", ({ detail }) => forms.get(detail.form)?.store());
document.addEventListener("outbox:cleared", ({ detail }) => forms.get(detail.form)?.markSaved(new FormData(), true));
document.addEventListener("panel:filled", restoreAll);

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  restoreAll();
  // The request may have removed a row, whose text is then not wanted.
  forms.get(detail.requestConfig.elt)?.store();
});

// The rest of a form is not stored, and nobody else sees text until it is saved.
window.addEventListener("beforeunload", (event) => {
  const shown = [...document.querySelectorAll("#page form, #panel[open] form")].map((form) => forms.get(form));
  if (!leaving && shown.some((unsaved) => unsaved?.wasTypedHere && unsaved.changed.length)) event.preventDefault();
});

// Signing in or out clears the storage, so the page that does it warns, and hands the text back.
function showWhatWouldBeLost() {
  const warning = document.querySelector(".if-unsent");
  const entries = warning && storedKeys(unsavedPrefix()).flatMap((key) => withStorage((storage) => JSON.parse(storage.getItem(key))) ?? []);
  const value = entries?.map(({ text }) => text).join("\n\n");
  if (!value) return;
  warning.classList.remove("if-unsent");
  warning.append(element("textarea", { value, readOnly: true, rows: 3, ariaLabel: "What you typed" }));
}
showWhatWouldBeLost();

// By then htmx is listening to the forms, so that restored text is previewed.
document.addEventListener("DOMContentLoaded", restoreAll);
