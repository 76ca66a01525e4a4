// This module morphs a fresh page into the one shown, keeping focus, open sections and unsent text.
// The panel must have closed, and given focus back, before the focused element is noted here.
import "./dialogs.js";
import { typedIn, wasSubmitted } from "./forms.js";

let polled = false;
let place = null;

Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, shown) => (
  name !== "open" && !(name === "tabindex" && shown === document.activeElement)
);
Idiomorph.defaults.callbacks.beforeNodeMorphed = (shown, fresh) => {
  if (isUnchanged(shown, fresh)) return false;
  if (polled && shown.id === "messages" && !fresh.children.length) return false;
  if (polled && shown.tagName === "FORM" && isInUse(shown)) return false;
  if (!typedIn.has(shown) || shown.name !== fresh.name) return true;
  if (shown.tagName === "SELECT") {
    for (const option of fresh.options) option.defaultSelected = option.value === shown.value;
    return true;
  }
  if (shown.type !== "checkbox" && shown.type !== "radio") shown.defaultValue = fresh.value;
  shown.ariaInvalid = fresh.ariaInvalid;
  return false;
};

// Most of a page is as it was. Comparing nodes does not tell what a field or a template holds.
function isUnchanged(shown, fresh) {
  return shown.firstElementChild && shown.isEqualNode(fresh) && !shown.matches("select, :has(input, select, textarea, template)");
}

// A refresh that nobody asked for leaves such a form whole, with its errors and what it has seen.
function isInUse(form) {
  return form.querySelector(".error, [role=alert]") || [...form.elements].some((field) => typedIn.has(field));
}

const isDialog = (target) => ["panel-body", "meaning-body"].includes(target.id);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  const { elt: source, triggeringEvent: event } = detail.requestConfig;
  polled = source.matches("[data-poll]");
  if (wasSubmitted(detail) && !isDialog(detail.target)) place = placeOf(document.activeElement, event.submitter);
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (!isDialog(detail.target)) settle(detail.requestConfig.elt, detail.xhr.status);
  place = null;
});

// Show a page that htmx did not fetch. The other modules hear of it as of any swap.
export function swapPage(html, swapStyle, afterSwapCallback) {
  const target = document.getElementById("page");
  const eventInfo = { target, requestConfig: { elt: document.body, verb: "get" }, xhr: { status: 200 } };
  polled = true;
  htmx.swap(target, html, { swapStyle }, { select: "#page", contextElement: document.body, eventInfo, afterSwapCallback });
}

function settle(source, status) {
  if (source.dataset?.thenShow) {
    const next = document.getElementById(source.dataset.thenShow);
    focusOn(next);
    next?.scrollIntoView();
  } else if (place) {
    keepPlace(place);
    // On a phone, a long form's error can be a screen away from its button.
    const fault = status === 422 && (source.querySelector("[role=alert]") ?? source.querySelector(".error"));
    if (fault) fault.scrollIntoView({ block: "nearest" });
  }
}

export function focusOn(part) {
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
