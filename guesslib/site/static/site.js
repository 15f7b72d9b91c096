// Storage, locks and channels belong to an origin, which several sites may share.

/** The site's directory on its host, however the address was spelt. */
export const SITE_PATH = new URL("..", import.meta.url).pathname;

// A learner's files are stored under this name, so changing its format would hide them.
export const SITE_NAME = `Guess the Number ${normalizePath(SITE_PATH)}`;

/** Return a name for a lock, a channel or a localStorage key that no other site uses. */
export function scopeToSite(name) {
  return `${SITE_NAME} ${name}`;
}

function normalizePath(path) {
  const decode = (escape) => String.fromCharCode(parseInt(escape.slice(1), 16));
  return path.replace(/%[\da-f]{2}/gi, decode).replace(/\/+/g, "/");
}
