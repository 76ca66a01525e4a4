// This module does for a page that is swapped in what a browser does for one that it loads:
// the history, the stylesheets, the scroll and the focus.
import { typedIn } from "./forms.js";
import { here, parse } from "./fragments.js";
import { focusOn } from "./refresh.js";
import { user } from "./storage.js";

const scrolls = new Map();
// A page is read as text here, since parsing it again would hold up the frame.
const scriptsOf = (html) => `${html.match(/<script[^>]*>/g)?.join().match(/="[^"]+"/g)}`;
const stylesOf = (html) => html.split("</head>")[0].match(/<link [^>]*\.css"/g).map((tag) => tag.split('"').at(-2));
const styleLinks = () => [...document.head.querySelectorAll("link[rel=stylesheet]")];

// The address of the page on screen. On Back, the browser's changes before the page does.
export let shown = here();

// A page needs loading if it has other scripts: for another user, after an upgrade, or its own.
export const canSwapIn = (html) => scriptsOf(html) === scriptsOf(document.head.innerHTML);

// `how` is "pushState" or "replaceState", or nothing on Back and Forward.
export function moveTo(address, how) {
  scrolls.set(shown, scrollY);
  if (how) history[how](null, "", address);
  shown = here();
}

// A stylesheet that is not in use stays, switched off, so that switching it on takes no time.
export function stylesheet(href, before = null) {
  const known = styleLinks().find((link) => link.getAttribute("href") === href);
  if (known) return known;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", media: "not all", href });
  link.loaded = new Promise((resolve) => { link.onload = link.onerror = resolve; });
  return document.head.insertBefore(link, before);
}

async function useStylesOf(html) {
  const wanted = [];
  for (const href of stylesOf(html).reverse()) wanted.unshift(stylesheet(href, wanted[0]));
  for (const link of styleLinks()) {
    const media = wanted.includes(link) ? "" : "not all";
    // Setting it, even to what it is, has the browser work out its rules and fonts again.
    if (link.media !== media) link.media = media;
  }
  document.body.classList.add("unstyled");
  await Promise.all(wanted.map((link) => link.loaded));
  document.body.classList.remove("unstyled");
}

export async function arrive(html, { isReturn, byTab } = {}) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.getElementById("panel-body").replaceChildren();
  await useStylesOf(html);
  const anchor = !isReturn && document.getElementById(location.hash.slice(1));
  const tab = showCurrentTab();
  // A screen reader names the new page as it takes the focus. A keyboard keeps its place in the tabs.
  if (byTab && tab?.offsetParent) tab.focus({ preventScroll: true });
  else focusOn(anchor || document.querySelector("main h1"));
  if (anchor) anchor.scrollIntoView();
  else scrollTo({ top: isReturn ? scrolls.get(shown) ?? 0 : 0, behavior: "instant" });
}

function showCurrentTab() {
  const tab = document.querySelector(".tabs [aria-current]");
  tab?.scrollIntoView({ block: "nearest", inline: "center" });
  return tab;
}
showCurrentTab();

// A visitor's first save makes them a guest, and the script's tag says who is there.
function signInAs(html) {
  const [theirs, ours] = [parse(html.split("</head>")[0]), document].map((page) => page.querySelector("script[data-user]").dataset);
  if (theirs.user) document.dispatchEvent(new CustomEvent("page:signed-in", { detail: Object.assign(ours, theirs) }));
}

// An action has led to another page. A morph would carry what was typed and opened over to it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (user === "" && detail.xhr.getResponseHeader("Content-Location")) signInAs(detail.serverResponse);
  const address = detail.xhr.getResponseHeader("HX-Push-Url");
  if (!address || !detail.shouldSwap) return;
  detail.swapOverride = "outerHTML";
  detail.shouldSwap = canSwapIn(detail.serverResponse);
  if (detail.shouldSwap) detail.requestConfig.leadsTo = detail.serverResponse;
  else location.assign(address);
});

// A page that stays open through an upgrade must not get the new markup under its old styles.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || !detail.requestConfig.elt.matches("[data-poll]") || canSwapIn(detail.serverResponse)) return;
  // A reload would ask the writer whether to leave, and again at every poll.
  if ([...document.querySelectorAll("textarea")].some((box) => typedIn.has(box))) return;
  detail.shouldSwap = false;
  location.reload();
});

document.addEventListener("htmx:afterSwap", ({ detail: { requestConfig } }) => {
  if (requestConfig.leadsTo) arrive(requestConfig.leadsTo);
});

// htmx's own history is off, since it would store pages where signing out may not reach them.
document.addEventListener("htmx:beforeHistoryUpdate", ({ detail: { history: { type, path } } }) => {
  moveTo(path, `${type}State`);
});

// Over plain HTTP, WebKit restores a page despite `no-store`, with its keys spent and perhaps its
// user signed out.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.classList.add("unstyled");
  location.reload();
});
