// The script that pages name. Every other file has a hashed name, which the manifest gives, so a
// page never mixes the files of two releases.
import type { Manifest } from "./runtime/folder";

const base = new URL("./", import.meta.url).href;
const response = await fetch(`${base}manifest.json`, { cache: "no-cache" });
const manifest: Manifest = await response.json();
const app: Promise<typeof import("./app")> = import(base + manifest.scripts.app);
await Promise.all([
  app.then(({ start }) => start(base, manifest)),
  ...manifest.preload.map((path) => import(base + path)),
]);
