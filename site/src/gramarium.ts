// The script that pages name. Every other file has a hashed name, which the manifest gives, so a
// page never mixes the files of two releases.
import type { Manifest } from "./runtime/folder";

const base = new URL("./", import.meta.url).href;
const response = await fetch(`${base}manifest.json`, { cache: "no-cache" });
const manifest: Manifest = await response.json();
const app: typeof import("./app") = await import(base + manifest.scripts.app);
app.start(base, manifest);
