// This module sends htmx's requests one at a time, so that replies arrive in order. htmx's own
// queue stops for good when a request in it is cancelled, or its element has left the page.

const queue = [];
let isBusy = false;

// An element with an `hx-sync` of its own, such as the search box, goes when it likes.
const takesTurns = (element) => element.closest("[hx-sync]") === document.body;

function advance() {
  while (!isBusy && queue.length) queue.shift()();
}

// Call `send` as soon as no request is under way, ahead of any link or preview that is waiting.
export function sendFirst(send) {
  queue.unshift(send);
  advance();
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, issueRequest } = event.detail;
  if (!isBusy || event.defaultPrevented || !takesTurns(elt)) return;
  event.preventDefault();
  // messages.js tells the player of a request that fails.
  const issue = () => issueRequest()?.catch(() => null);
  // A form is read when its turn comes, so it needs only one place.
  if (!queue.some((send) => send.elt === elt)) queue.push(Object.assign(issue, { elt }));
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  if (!takesTurns(requestConfig.elt)) return;
  isBusy = true;
  xhr.addEventListener("loadend", () => {
    isBusy = false;
    advance();
  });
});
