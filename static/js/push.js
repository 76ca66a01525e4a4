// This module keeps the WebSocket on which the server says that the page has changed.
// characters/push/consumer.py describes the messages.

// A browser is not told when a link dies, so the page asks again and expects an acknowledgement.
const ASK_AGAIN_MS = 10000;
const ANSWER_MS = 5000;
const LONGEST_PAUSE_MS = 60000;

// It fires "changed", with the address that is out of date, and "dropped".
export const push = new EventTarget();

let socket = null;
let wanted = null;
let answered = false;
let deadline = null;
let heartbeat = null;
let drops = 0;
let pausedUntil = 0;

export const isListening = () => answered;

// Listen for a change to what a poll of this address would answer.
export function listen(path, address) {
  const isNew = address !== wanted;
  wanted = address;
  if (!socket && Date.now() >= pausedUntil) connect(path);
  else if (isNew) ask();
}

export function hangUp() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  clearTimeout(heartbeat);
  clearTimeout(deadline);
  socket = deadline = null;
  answered = false;
}

function connect(path) {
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  Object.assign(socket, { onopen: ask, onmessage: hear, onclose: drop });
  deadline = setTimeout(drop, 2 * ANSWER_MS);
}

function ask() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(wanted);
  deadline ??= setTimeout(drop, ANSWER_MS);
  clearTimeout(heartbeat);
  heartbeat = setTimeout(ask, ASK_AGAIN_MS);
}

function hear({ data: address }) {
  clearTimeout(deadline);
  deadline = null;
  answered = true;
  drops = 0;
  if (address) push.dispatchEvent(new CustomEvent("changed", { detail: address }));
}

// The pause grows where no socket gets through, and chance spreads the pages after a restart.
function drop() {
  hangUp();
  pausedUntil = Date.now() + Math.min(1000 * 2 ** drops++, LONGEST_PAUSE_MS) * (0.5 + Math.random());
  push.dispatchEvent(new Event("dropped"));
}
