// This module has the service worker update its copies, once the page has been quiet for a moment.

if (navigator.serviceWorker) {
  const { worker } = document.querySelector("script[data-worker]")?.dataset ?? {};
  let timer;
  const syncSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(async () => (await navigator.serviceWorker.ready).active.postMessage("sync"), 1500);
  };
  if (worker) {
    navigator.serviceWorker.register(worker).then(syncSoon, () => null);
    document.addEventListener("htmx:afterSettle", ({ detail }) => detail.target.id === "page" && syncSoon());
    // An installed app is resumed far more often than it is loaded.
    document.addEventListener("visibilitychange", () => document.hidden || syncSoon());
  } else {
    caches.delete("eda-offline");
  }
}
