// The service worker. It keeps one whole edition of the page, so that files of two never mix.

declare const self: ServiceWorkerGlobalScope;
/** A hash of the files. When it changes, browsers fetch them again. */
declare const EDITION: string;
declare const FILES: string[];

/** Other copies of the page may share this origin. */
const PREFIX = `ninefold ${self.registration.scope} `;
const CACHE = PREFIX + EDITION;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const keep = async (file: string): Promise<void> => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
    // A page cannot be opened from a response that was redirected, as some hosts do with index.html.
    await cache.put(file, new Response(response.body, response));
  };
  await Promise.all(FILES.map(keep));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  return (await caches.match(url, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
