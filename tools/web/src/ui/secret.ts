// The secret that comes with the printed URL. bt-live/src/http/secret.rs checks it.

const KEY = "bracetree.1.secret";

let secret: string | null = null;

/**
 * Moves it out of the address bar, where it would be copied and shown. It is kept for this tab alone, since
 * another program may serve on this port later.
 */
function take() {
  const parts = new URLSearchParams(location.hash.slice(1));
  secret = parts.get("secret") ?? secret;
  try {
    secret ??= sessionStorage.getItem(KEY);
    if (secret !== null) sessionStorage.setItem(KEY, secret);
  } catch {
    // Storage is forbidden, so it stays in the URL for a reload to find.
    return;
  }
  if (!parts.has("secret")) return;
  parts.delete("secret");
  const rest = parts.size > 0 ? `#${parts.toString()}` : "";
  history.replaceState(null, "", location.pathname + location.search + rest);
}

take();
// Pasting the printed URL into an open tab does not load the page again.
addEventListener("hashchange", take);

export const hasSecret = () => secret !== null;

/** For `fetch`. */
export const secretHeaders = (): Record<string, string> =>
  secret === null ? {} : { Authorization: `Bearer ${encodeURIComponent(secret)}` };
