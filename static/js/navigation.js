// This module changes tabs and steps without a reload, and answers Back and Forward. A page that
// was seen or fetched ahead shows at once, and is then brought up to date.
import { arrive, canSwapIn, moveTo, shown, stylesheet } from "./arrival.js";
import { here, offerFragments, pages, remember, withNewKeys } from "./fragments.js";
import { swapPage } from "./refresh.js";

export const LINKS = '.tabs a, .steps a, .onward a, a[data-swaps], [data-swaps] a[href*="?"]:not([data-panel])';
// After this long, a copy is better than more waiting.
const COPY_AFTER_MS = 2000;

const actionsUnderWay = new Set();
const fetchesAhead = new Map();
// It counts whatever may have changed a page, so that a reply from before can be told.
let changes = 0;
let lastVisit = null;
// The page on screen, while it may be older than what the server has.
let doubted = null;

const pause = (ms) => new Promise((resolve) => { setTimeout(resolve, ms); });
const current = (address) => (pages.get(address)?.isOutdated === false ? pages.get(address) : null);
const notice = () => document.getElementById("unreachable");
const destinationOf = (link) => link.pathname + link.search;

// Return the page, or null if the browser must load it. It throws if the site is out of reach.
async function fetchPage(address, ms, headers = {}) {
  const complete = offerFragments(headers, address);
  Object.assign(headers, { "HX-Request": "true", "HX-Current-URL": location.origin + address });
  const [before, wasIdle] = [changes, !actionsUnderWay.size];
  const reply = await fetch(address, { headers, signal: AbortSignal.timeout(ms) });
  if (reply.status > 500) throw new Error(reply.statusText);
  const html = complete(await reply.text());
  if (!reply.ok || !canSwapIn(html)) return null;
  const page = remember(reply.headers.get("Content-Location") ?? address, html);
  return Object.assign(page, { isOutdated: !wasIdle || changes !== before });
}

async function whileBusy(element, work) {
  element.classList.add("htmx-request");
  return work().finally(() => element.classList.remove("htmx-request"));
}

async function visit(address, link) {
  const thisVisit = lastVisit = {};
  let page = current(address);
  let isFresh = false;
  try {
    page ??= await whileBusy(link ?? notice(), async () => {
      await fetchesAhead.get(address);
      // What was tapped a moment ago belongs on the next page.
      for (let waited = 0; actionsUnderWay.size && waited < COPY_AFTER_MS; waited += 10) await pause(10);
      if (current(address)) return current(address);
      const hasCopy = pages.has(address) || navigator.serviceWorker?.controller;
      const fetched = await fetchPage(address, hasCopy ? COPY_AFTER_MS : 30000);
      isFresh = true;
      return fetched;
    });
  } catch {
    page = pages.get(address);
    if (!page && link && !navigator.serviceWorker?.controller) {
      return Object.assign(notice(), { hidden: false }).scrollIntoView({ block: "center" });
    }
  }
  if (thisVisit !== lastVisit) return;
  if (page) show(page, link, isFresh);
  else if (link) location.assign(link.href);
  else location.reload();
}

function show(page, link, isFresh) {
  const isElsewhere = link && page.address !== here();
  moveTo(page.address + (link ?? location).hash, isElsewhere ? "pushState" : "replaceState");
  const byTab = Boolean(link?.closest(".tabs"));
  // htmx would put the new page beside the old one, and send two events for each old element.
  document.getElementById("page").replaceChildren();
  swapPage(withNewKeys(page.html), "outerHTML", () => {
    if (!isFresh) document.getElementById("messages").replaceChildren();
    arrive(page.html, { isReturn: !link, byTab });
  });
  if (!isFresh || page.isOutdated) bringUpToDate();
}

export async function bringUpToDate() {
  const doubt = doubted = {};
  while (doubt === doubted) {
    while (actionsUnderWay.size) await pause(10);
    if (doubt !== doubted) return;
    const page = await whileBusy(notice(), () => fetchPage(shown, 30000)).catch(() => undefined);
    if (doubt !== doubted) return;
    if (page === undefined) {
      notice().hidden = false;
      await pause(COPY_AFTER_MS);
    } else if (page?.address !== shown) {
      return location.reload();
    } else if (!page.isOutdated) {
      swapPage(page.html, "morph");
    }
  }
}

function fetchAhead(link) {
  const address = link && destinationOf(link);
  if (!link || current(address) || fetchesAhead.has(address) || actionsUnderWay.size) return;
  const fetching = fetchPage(address, COPY_AFTER_MS, { Purpose: "prefetch" }).catch(() => null);
  fetchesAhead.set(address, fetching.finally(() => fetchesAhead.delete(address)));
}

// A tab is fetched ahead once, or every tap at the table would cost the server two pages.
let lookedAheadFrom = null;
function lookAhead() {
  fetchAhead(document.querySelector(".onward a.next"));
  if (lookedAheadFrom === location.pathname) return;
  lookedAheadFrom = location.pathname;
  fetchAhead([...document.querySelectorAll(".tabs [aria-current] ~ a")].find((tab) => tab.offsetParent));
  document.querySelector("[data-styles]")?.dataset.styles.trim().split(/\s+/).forEach((href) => stylesheet(href));
}

// A page from before an action would seem to undo it, so only its fragments are of use.
function outdatePages() {
  changes += 1;
  for (const page of pages.values()) page.isOutdated = true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(LINKS);
  if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(destinationOf(link), link);
});
document.addEventListener("pointerdown", ({ target }) => fetchAhead(target.closest(LINKS)));

addEventListener("popstate", () => {
  lastVisit = null;
  if (here() !== shown) visit(here());
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, target, xhr } }) => {
  if (requestConfig.verb !== "post") return;
  outdatePages();
  actionsUnderWay.add(xhr);
  // This comes before htmx reads the reply.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== xhr.DONE) return;
    outdatePages();
    actionsUnderWay.delete(xhr);
    if (xhr.status && !target.isConnected) bringUpToDate();
  });
});

// A reply to a page that has been left must change neither the title nor the address. By then its
// events do not reach the document.
document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig: { elt }, target, xhr } }) => {
  const dropIfLeft = (event) => target.isConnected || event.preventDefault();
  elt.addEventListener("htmx:beforeOnLoad", dropIfLeft);
  xhr.addEventListener("loadend", () => elt.removeEventListener("htmx:beforeOnLoad", dropIfLeft));
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target.id !== "page") return;
  doubted = null;
  setTimeout(lookAhead, 50);
});
addEventListener("load", lookAhead);

// Signing out in another window loads a page there, and nothing remembered here may outlast it.
const windows = new BroadcastChannel("eda-pages");
windows.onmessage = () => {
  outdatePages();
  pages.clear();
};
windows.postMessage("loaded");

// On Back, a browser may take a page from its own cache.
const [loading] = performance.getEntriesByType("navigation");
if (loading?.type === "back_forward" && !loading.transferSize) bringUpToDate();
