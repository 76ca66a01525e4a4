// This module remembers pages, and completes a reply with the fragments that the server left out.
// eda_site/templatetags/fragments.py writes the comments that it reads.

const FRAGMENT = /<!--fragment (\w+)-->(?=([^]*?<!--\/\1-->))/g;
const TAG = /<(\w[^">]*(?:"[^"]*"[^">]*)*)>/g;
const MOST_PAGES = 20;

// Each page as the server last sent it, by address, with the most recent last.
export const pages = new Map();
export const here = () => location.pathname + location.search;
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
// Most replies hold no refusal, and need not be parsed to see that.
export const mayRefuse = (html) => /message error|data-if-late/.test(html);

export function remember(address, html) {
  const fragments = new Map([...html.matchAll(FRAGMENT)].map(([start, key, rest]) => [key, start + rest]));
  const page = { address, html, fragments, isOutdated: false };
  pages.delete(address);
  pages.set(address, page);
  if (pages.size > MOST_PAGES) pages.delete(pages.keys().next().value);
  return page;
}

// The server takes a form whose key it has seen for one that was sent twice.
export function withNewKeys(html) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("");
  return html.replace(/(name="once" value=")\w+/g, (_, start) => start + key);
}

// Name the fragments at hand in a request's headers, and return what completes its reply.
export function offerFragments(headers, address) {
  const held = new Map([here(), address].flatMap((each) => [...pages.get(each)?.fragments ?? []]));
  headers["Eda-Fragments"] = [...held.keys()].join(" ");
  return (reply) => reply.replace(/<!--held (\w+)-->/g, (_, key) => withNewKeys(held.get(key)));
}

// Older browsers leave "<" as it is in an attribute, where a user's text could pass for a fragment.
const escapeAttributes = (html) => html.replace(TAG, (_, inside) => `<${inside.replaceAll("<", "&lt;")}>`);

// No other module has changed the page yet.
remember(here(), `<!DOCTYPE html>${escapeAttributes(document.documentElement.outerHTML)}`);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.complete = offerFragments(detail.headers, here());
});

// This listener captures, so that the others see the whole page.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { requestConfig, pathInfo, xhr } = detail;
  detail.serverResponse = requestConfig.complete(detail.serverResponse);
  const asked = requestConfig.verb === "get" && new URL(pathInfo.finalRequestPath, location);
  const address = xhr.getResponseHeader("Content-Location") ?? (asked && asked.pathname + asked.search);
  if (address && xhr.status === 200 && detail.target.id === "page") remember(address, detail.serverResponse);
}, true);
