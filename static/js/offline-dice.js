// This module throws the dice of an offline copy. It judges nothing: that is for the player.
import { element } from "./site.js";

// The remainder favours some faces, by a few parts in a thousand million.
const throwDie = (sides) => crypto.getRandomValues(new Uint32Array(1))[0] % sides;

document.addEventListener("click", ({ target }) => {
  const { throws } = target.closest("[data-throws]")?.dataset ?? {};
  if (!throws) return;
  const count = Number(document.getElementById("dice-count")?.value ?? 1);
  const faces = throws === "d100"
    ? [throwDie(10), throwDie(10)]
    : Array.from({ length: count }, () => throwDie(20) + 1).sort((one, other) => other - one);
  const ariaLabel = `Rolled ${faces.join(throws === "d100" ? "" : ", ")}`;
  const dice = faces.map((face) => element("b", {}, face));
  document.getElementById("thrown").replaceChildren(element("span", { className: "dice", role: "img", ariaLabel }, ...dice));
});
