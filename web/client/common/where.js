// Where the client runs. `web/build` marks the page of the static site, which has no server.

export const IS_STATIC_SITE = document.querySelector('meta[name="static-site"]') !== null;
