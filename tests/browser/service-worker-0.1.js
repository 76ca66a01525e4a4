// Keeps the copies that the server lists, and shows one only when the server cannot be reached.
"use strict";

const COPIES = "eda-offline";
let syncing = Promise.resolve();

async function sync() {
  const { addresses } = await (await fetch("/offline/copies.json")).json();
  const wanted = addresses.map((address) => new URL(address, location).href);
  const pathOf = (address) => new URL(address).pathname;
  const cache = await caches.open(COPIES);
  const held = (await cache.keys()).map((request) => request.url);
  for (const address of held) {
    if (!wanted.map(pathOf).includes(pathOf(address))) await cache.delete(address);
  }
  for (const address of wanted.filter((address) => !held.includes(address))) {
    // An old copy goes only once its successor is here.
    if (await cache.add(address).catch(() => "failed")) continue;
    for (const old of held) if (pathOf(old) === pathOf(address)) await cache.delete(old);
  }
}

async function copyOf(path) {
  const kept = (address) => caches.match(address, { cacheName: COPIES, ignoreSearch: true, ignoreVary: true });
  if (path.startsWith("/static/")) return kept(path);
  const character = path.match(/^\/characters\/[^/]+\//);
  return (character && await kept(`${character[0]}offline/`)) || kept("/offline/");
}

// A proxy answers 502 or 504 for a server that is down.
const isUnreached = (reply) => reply.type === "error" || [502, 504].includes(reply.status);

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  syncing = syncing.then(sync).catch(() => null);
  event.waitUntil(syncing);
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method === "GET" && (request.mode === "navigate" || path.startsWith("/static/"))) {
    const orCopy = async (reply) => (isUnreached(reply) && await copyOf(path)) || reply;
    event.respondWith(fetch(request).catch(() => Response.error()).then(orCopy));
  }
});
