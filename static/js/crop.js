// This module lets a thumb or a mouse choose a portrait's crop. It moves the form's sliders, which
// are all that is sent. Only the portrait's panel loads it.

const pointers = new Map();
// Where the square was, and the pointers on it, when their number last changed.
let grip = null;

const picture = () => document.getElementById("crop-whole");
const sliders = () => document.getElementById("crop").elements;

// These are the sums of Crop.square on the server.
function square() {
  const { width, height } = picture().viewBox.baseVal;
  const { x, y, zoom } = sliders();
  const side = Math.max(1, Math.floor(Math.min(width, height) * 100 / zoom.value));
  const left = Math.floor((width - side) * x.value / 100);
  const top = Math.floor((height - side) * y.value / 100);
  return { left, top, side, center: { x: left + side / 2, y: top + side / 2 } };
}

function draw() {
  const { left, top, side } = square();
  for (const rect of picture().querySelectorAll(".square")) {
    for (const [name, value] of Object.entries({ x: left, y: top, width: side, height: side })) {
      rect.setAttribute(name, value);
    }
  }
  document.getElementById("crop-result").setAttribute("viewBox", `${left} ${top} ${side} ${side}`);
}

// A slider keeps its value within its range, and so the square within the picture.
function moveSquare(center, newZoom) {
  const { width, height } = picture().viewBox.baseVal;
  const { x, y, zoom } = sliders();
  zoom.value = Math.round(newZoom);
  const { side } = square();
  if (width > side) x.value = Math.round(100 * (center.x - side / 2) / (width - side));
  if (height > side) y.value = Math.round(100 * (center.y - side / 2) / (height - side));
  draw();
}

// The point between the fingers, and how far apart they are, in the picture's own pixels.
function fingers() {
  const toPicture = picture().getScreenCTM().inverse();
  const [a, b = a] = [...pointers.values()].map((point) => point.matrixTransform(toPicture));
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, apart: Math.hypot(a.x - b.x, a.y - b.y) };
}

function takeGrip() {
  grip = pointers.size ? { ...fingers(), center: square().center, zoom: sliders().zoom.value } : null;
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#crop-whole") || event.button) return;
  event.preventDefault();
  if (event.isPrimary) pointers.clear();
  picture().setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, new DOMPoint(event.clientX, event.clientY));
  // A tap outside the square brings the square to it.
  if (pointers.size === 1 && !event.target.matches(".square")) moveSquare(fingers(), sliders().zoom.value);
  takeGrip();
});

document.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  pointers.set(event.pointerId, new DOMPoint(event.clientX, event.clientY));
  const now = fingers();
  const center = { x: grip.center.x + now.x - grip.x, y: grip.center.y + now.y - grip.y };
  // The fingers hold the square, so bringing them together makes it smaller.
  moveSquare(center, grip.apart && now.apart ? grip.zoom * grip.apart / now.apart : grip.zoom);
});

for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, ({ pointerId }) => pointers.delete(pointerId) && takeGrip());
}

// A wheel listener that can stop scrolling slows all of it, so this one is on the picture alone.
document.addEventListener("pointerover", ({ target }) => {
  target.closest("#crop-whole")?.addEventListener("wheel", zoomByWheel, { passive: false });
});

function zoomByWheel(event) {
  event.preventDefault();
  moveSquare(square().center, sliders().zoom.value * 1.05 ** -Math.sign(event.deltaY));
}

document.addEventListener("input", ({ target }) => target.closest("#crop") && draw());
