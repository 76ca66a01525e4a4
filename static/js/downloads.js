// An app on an iPhone's home screen shows a download in place of the page, with no way back. So
// this module fetches the file, and offers it in a dialog that can be closed.
import { element } from "./messages.js";

const isFile = (address) => /\.(csv|jpg|json|pdf)$/.test(address.pathname);

function nameOf(reply) {
  const disposition = reply.headers.get("Content-Disposition") ?? "";
  const [, encoded, plain] = disposition.match(/filename\*=utf-8''(.+)|filename="(.+)"/) ?? [];
  return encoded ? decodeURIComponent(encoded) : plain ?? new URL(reply.url).pathname.split("/").at(-1);
}

// The share sheet opens only straight after a tap, and only over HTTPS.
function controlFor(file, dialog) {
  const className = "button primary";
  if (navigator.canShare?.({ files: [file] })) {
    const onclick = () => navigator.share({ files: [file] }).then(() => dialog.close(), () => null);
    return element("button", { className, onclick }, "Save, print or share");
  }
  const href = URL.createObjectURL(file);
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
  return element("a", { className, href, download: file.name, target: "_blank" }, "Save");
}

async function offer(address) {
  const status = element("p", { className: "name", role: "status" }, "Getting it ready…");
  const close = element("button", { className: "button", onclick: () => dialog.close() }, "Close");
  const buttons = element("p", { className: "row decision" }, close);
  const body = element("div", { className: "stack dialog-body" }, element("h2", {}, "Your file"), status, buttons);
  const dialog = document.body.appendChild(element("dialog", { ariaLabel: "Your file" }, body));
  const closing = new AbortController();
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  dialog.showModal();
  try {
    const reply = await fetch(address, { signal: closing.signal });
    const content = await reply.blob();
    if (!content.type.startsWith("text/html")) {
      if (!reply.ok) throw new Error(reply.statusText);
      const file = new File([content], nameOf(reply), { type: content.type.split(";")[0] });
      status.textContent = `${file.name} is ready.`;
      buttons.prepend(controlFor(file, dialog));
    } else {
      // It is an error, or the page that stands in for a PDF. Each has a link back.
      dialog.close();
      location.assign(address);
    }
  } catch {
    Object.assign(status, { className: "notice bad", textContent: "The file did not come. Check your connection and try again." });
  }
}

function offerLink(event) {
  const link = event.target.closest("a[href]");
  if (!link || link.protocol !== location.protocol || link.host !== location.host) return;
  if (!link.hasAttribute("download") && !isFile(link)) return;
  event.preventDefault();
  offer(link.href);
}

function offerForm(event) {
  const { target: form, submitter } = event;
  const address = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  if (form.method !== "get" || !isFile(address)) return;
  event.preventDefault();
  address.search = new URLSearchParams(new FormData(form, submitter));
  offer(address);
}

// Only an app on an iPhone's home screen has this property set.
if (navigator.standalone) {
  document.addEventListener("click", offerLink, true);
  document.addEventListener("submit", offerForm, true);
}
