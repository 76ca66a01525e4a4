// The service worker stores the copies that the server lists, and leads to one when the server
// cannot be reached. docs/internals.md says how it tells that from a slow answer.
"use strict";

const COPIES = "eda-offline";
const PORTRAITS = "eda-portraits";
const MOST_PORTRAITS = 100;
// A page has this long before the server is probed, and the probe then has this long at least.
const GRACE_MS = 400;
const PROBE_MS = 1500;
const LONGEST_PROBE_MS = 6000;
// For this long after a failure, a copy is shown without trying again.
const FAILURE_MS = 4000;
// This is as in fragments.js, which a worker cannot import in every browser.
const FRAGMENT = /<!--fragment (\w+)-->(?=([^]*?<!--\/\1-->))/g;

const pause = (ms) => new Promise((resolve) => { setTimeout(resolve, ms); });
const pathOf = (address) => new URL(address).pathname;
const stored = (address) => caches.match(address, { cacheName: COPIES, ignoreSearch: true, ignoreVary: true });

// Storing

let syncing = Promise.resolve();
let interruption = new AbortController();

// After a tap most of a copy is as it was, so the server may leave out the fragments that it has.
async function renewedCopy(path, get) {
  const old = await (await stored(path))?.text() ?? "";
  const held = new Map([...old.matchAll(FRAGMENT)].map(([start, key, rest]) => [key, start + rest]));
  const reply = await get(path, { "Eda-Fragments": [...held.keys()].join(" ") });
  const html = (await reply.text()).replace(/<!--held (\w+)-->/g, (_, key) => held.get(key));
  const headers = [...reply.headers].filter(([name]) => !["content-encoding", "content-length"].includes(name));
  return new Response(html, { headers });
}

async function sync(signal) {
  const get = async (address, headers) => {
    // An iPhone before iOS 17.4 cannot join two signals.
    const limited = AbortSignal.any?.([signal, AbortSignal.timeout(30000)]) ?? signal;
    const reply = await fetch(address, { headers, signal: limited, priority: "low" });
    if (!reply.ok || reply.redirected) throw new Error(reply.statusText);
    return reply;
  };
  const { addresses } = await (await get("/offline/copies.json")).json();
  const wanted = addresses.map((address) => new URL(address, location).href);
  const cache = await caches.open(COPIES);
  const held = (await cache.keys()).map((request) => request.url);
  const drop = (isOld) => Promise.all(held.filter(isOld).map((old) => cache.delete(old, { ignoreVary: true })));
  const isUnwanted = (old) => !wanted.map(pathOf).includes(pathOf(old));

  await drop((old) => isUnwanted(old) && !isAsset(pathOf(old)));
  let isWhole = true;
  for (const address of wanted.filter((address) => !held.includes(address))) {
    const fetching = isAsset(pathOf(address)) ? get(address) : renewedCopy(pathOf(address), get);
    const isStored = await fetching.then((reply) => cache.put(address, reply)).then(() => true, () => false);
    // An old copy goes only once its successor is here, and its scripts once no copy needs them.
    if (isStored) await drop((old) => pathOf(old) === pathOf(address));
    else if (isAsset(pathOf(address)) || signal.aborted) return false;
    isWhole &&= isStored;
  }
  if (isWhole) await drop(isUnwanted);
  return isWhole;
}

addEventListener("message", (event) => {
  interruption.abort();
  if (event.data === "pause") return;
  const { signal } = interruption = new AbortController();
  syncing = syncing.then(() => sync(signal)).then((isWhole) => isWhole && event.source.postMessage("synced"), () => null);
  event.waitUntil(syncing);
});

// Portraits are kept here and not in the browser's own cache, which signing out does not clear.
async function portrait(event) {
  const cache = await caches.open(PORTRAITS);
  const held = await cache.match(event.request, { ignoreVary: true });
  if (held) return held;
  const reply = await fetch(event.request);
  const store = async (copy) => {
    await cache.put(event.request, copy);
    for (const old of (await cache.keys()).slice(0, -MOST_PORTRAITS)) await cache.delete(old);
  };
  if (reply.ok) event.waitUntil(store(reply.clone()));
  return reply;
}

// Reaching the server

let probing = null;
let patience = PROBE_MS;
let failedAt = -Infinity;

// A proxy answers 502 or 504 for a server that is down.
const isUnreached = (reply) => reply.type === "error" || [502, 504].includes(reply.status);
const hasJustFailed = () => performance.now() - failedAt < FAILURE_MS;
const attempt = (...request) => fetch(...request).catch(() => Response.error());

function note(reply) {
  failedAt = isUnreached(reply) ? performance.now() : -Infinity;
  return reply;
}

// An answer that comes late shows a link that is slow but works, so the next probe waits longer.
function probe() {
  if (probing) return probing;
  const start = performance.now();
  const answer = attempt("/healthz", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(LONGEST_PROBE_MS) });
  answer.then((reply) => { patience = Math.max(PROBE_MS, reply.ok ? 2 * (performance.now() - start) : 0); });
  probing = Promise.race([answer, pause(patience).then(() => Response.error())]).then(note);
  return probing.finally(() => { probing = null; });
}

// Return the server's reply, however slow, unless a probe has no answer either.
function unlessSilent(answer) {
  let isAnswered = false;
  const silence = async () => {
    if (!probing) await pause(GRACE_MS);
    return !isAnswered && isUnreached(await probe()) ? Response.error() : answer;
  };
  return Promise.race([answer.finally(() => { isAnswered = true; }), silence()]);
}

// Answering

const isAsset = (path) => path.startsWith("/static/");
const isNamedByContent = (path) => /\.[0-9a-f]{12}\.\w+$/.test(path);
const isPortrait = (path) => /^\/characters\/[^/]+\/portrait\/.+\.jpg$/.test(path);

// Return the copy at this address, or a redirect to the one that best stands in for it.
async function copyFor({ pathname, search }) {
  const own = await stored(pathname);
  if (own) return own;
  const [, marrow = "", rule] = pathname.match(/^(?:\/(?:characters|parties)\/[^/]+)?\/rules\/(marrow\/)?(.*)/) ?? [];
  const [, character, tab] = pathname.match(/^(\/characters\/[^/]+\/)(journal)?/) ?? [];
  const candidates = [
    rule !== undefined && [`/offline/rules/${marrow}`, rule],
    character && [`${character}offline/`, tab],
    ["/offline/"],
  ];
  // A file is no page to come back to.
  const query = new URLSearchParams({ from: pathname.endsWith("/") ? pathname + search : character ?? "/" });
  for (const [path, anchor] of candidates.filter(Boolean)) {
    if (await stored(path)) return Response.redirect(`${path}?${query}${anchor ? "#" + anchor : ""}`);
  }
  return null;
}

async function page(request, address) {
  const known = hasJustFailed() && await copyFor(address);
  if (known) return known;
  const answer = attempt(request);
  // A PDF may keep the server too busy to answer a probe.
  const reply = await (address.pathname.endsWith("/") ? unlessSilent(answer) : answer);
  return (isUnreached(note(reply)) && await copyFor(address)) || answer;
}

async function asset(request, path) {
  const copy = await stored(path);
  if (copy && (isNamedByContent(path) || hasJustFailed())) return copy;
  const reply = await attempt(request);
  return (isUnreached(reply) && copy) || reply;
}

addEventListener("install", (event) => {
  // Where a browser offers this, a tap does not wait for the worker to wake.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" })?.catch(() => null);
  skipWaiting();
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  const path = address.pathname;
  if (request.method === "HEAD" && path === "/healthz") {
    event.respondWith(probe().then((reply) => new Response(null, { status: reply.ok ? 204 : 504 })));
  } else if (request.method === "GET") {
    if (request.mode === "navigate") event.respondWith(page(request, address));
    else if (isAsset(path)) event.respondWith(asset(request, path));
    else if (isPortrait(path)) event.respondWith(portrait(event));
  }
});
