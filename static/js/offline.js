// This module has the service worker keep its copies up to date while the player is not tapping,
// and leads to a copy when a tab does not come.
import { user } from "./storage.js";
import { waitingTaps } from "./taps.js";

const QUIET_MS = 2000;
const GRACE_MS = 400;
const AFTER_OTHERS_MS = 30000;
const worker = () => document.querySelector("script[data-worker]")?.dataset.worker;
const workers = navigator.serviceWorker;

let isDue = true;
let quiet;
let afterOthers = null;

// The worker answers this within a few seconds, whatever the network does.
export const isReachable = () => fetch("/healthz", { method: "HEAD" }).then((reply) => reply.ok, () => false);

async function sync() {
  if (!isDue) return;
  // A copy made now might have a waiting tap in it already, and would show it twice.
  if (waitingTaps().length || document.querySelector(".htmx-request")) return syncWhenQuiet();
  await workers.register(worker()).catch(() => null);
  (await workers.ready).active.postMessage("sync");
}

function syncWhenQuiet() {
  clearTimeout(quiet);
  if (!isDue) return;
  workers.controller?.postMessage("pause");
  quiet = setTimeout(sync, QUIET_MS);
}

function outdate() {
  isDue = true;
  syncWhenQuiet();
}

// Most changes at a table are to other characters, and every device would ask after each.
function outdateLater() {
  isDue = true;
  afterOthers ??= setTimeout(() => {
    afterOthers = null;
    outdate();
  }, AFTER_OTHERS_MS);
}

// navigation.js would wait for the taps under way before it began to wait for the page.
function watchLink({ target, defaultPrevented }) {
  const link = defaultPrevented && workers.controller && target.closest("a:not([data-panel], [data-term])");
  const isWaiting = () => link.isConnected && link.matches(".htmx-request");
  if (!link) return;
  setTimeout(async () => {
    if (isWaiting() && !await isReachable() && isWaiting()) location.assign(link.href);
  }, GRACE_MS);
}

function keepCopies() {
  addEventListener("load", syncWhenQuiet);
  addEventListener("click", watchLink);
  addEventListener("online", outdate);
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, syncWhenQuiet, { passive: true });
  document.addEventListener("htmx:afterSettle", ({ detail: { target, requestConfig } }) => {
    if (requestConfig.elt.matches("[data-poll]")) outdateLater();
    else if (target.id === "page") outdate();
  });
  // An installed app is resumed far more often than it is loaded, and may be put away at any time.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) outdate();
    else if (isDue && !waitingTaps().length) workers.controller?.postMessage("sync");
  });
  workers.onmessage = () => { isDue = false; };
}

if (workers && worker()) {
  keepCopies();
} else if (workers && user === "") {
  document.addEventListener("page:signed-in", keepCopies);
  caches.keys().then((names) => names.filter((name) => name.startsWith("eda-")).forEach((name) => caches.delete(name)));
}
