// This module asks the server whether the page has changed, and refreshes it when it has.
import { leaving } from "./forms.js";

// A change is to reach every device within three seconds, which leaves one for the network.
const POLL_MS = 2000;

// The question goes outside htmx's queue, so that a slow answer holds up nothing.
async function poll() {
  const mark = document.querySelector("[data-poll]");
  if (mark && !document.hidden && !leaving) {
    const reply = await fetch(mark.dataset.poll, { signal: AbortSignal.timeout(10000) }).catch(() => null);
    const lost = reply?.status === 404;
    mark.hidden = leaving || lost || Boolean(reply?.ok);
    document.getElementById("lost").hidden = leaving || !lost;
    if (reply?.status === 205 && !leaving) {
      await htmx.ajax("GET", location.pathname + location.search, { source: mark })?.catch(() => null);
    }
  }
  setTimeout(poll, POLL_MS);
}
setTimeout(poll, POLL_MS);
