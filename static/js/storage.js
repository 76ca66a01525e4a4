// This module gives each user their own keys in the browser's storage, and removes anyone else's.

// The id is empty for a visitor who is signed out. An error page may not know who is there at all.
export let { user } = document.querySelector("script[data-user]")?.dataset ?? {};
document.addEventListener("page:signed-in", ({ detail }) => { user = detail.user; });

// A browser may refuse storage, or be full. The warning on leaving a page is then the only guard.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const storedKeys = (prefix) => withStorage(Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [];

// Return what gives the prefix of this user's keys of one kind.
export function claimKeys(kind) {
  const ours = () => `${kind} ${user} `;
  // Over a table's plain HTTP, a browser ignores the header that clears its storage on signing out.
  const others = user === undefined ? [] : storedKeys(`${kind} `).filter((key) => !key.startsWith(ours()));
  others.forEach((key) => localStorage.removeItem(key));
  return ours;
}
