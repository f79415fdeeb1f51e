/** The worker that all of a page's widgets share. It passes JSON to Python and back. */
import type { PyodideInterface } from "pyodide";
import { download, type Folder, LIBRARY, type RuntimeFile, reason } from "./folder";
import type { FromWorker, Operation, Reply, Settings, ToWorker } from "./messages";
import { addLibrary, install, startPython, unpack } from "./python";

const LONG_TEXT = 20_000;
const STORED_TEXTS = 4;
const HEAD_START_BYTES = 2_000_000;

const send = (message: FromWorker) => self.postMessage(message);
let folder: Folder;
let starting: Promise<void> | undefined;
let python: PyodideInterface;
let handle: (request: string, onProgress: typeof report) => string;
let lastReport = 0;

function report(task: string, share: number) {
  if (performance.now() - lastReport < 80) return;
  lastReport = performance.now();
  send({ progress: { task, share: share || undefined } });
}

async function start() {
  const { base, manifest } = folder;
  const downloads: Promise<void>[] = [];
  let received = 0;
  let openLine: () => void;
  // On a slow line, the page's own charts and formulas have come by then, and had their share.
  const lineIsFree = new Promise<void>((resolve) => {
    openLine = resolve;
  });
  const watch = async (response: Promise<Response>) => {
    const reader = (await response).clone().body?.getReader();
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      received += part.value.length;
      if (received > HEAD_START_BYTES) openLine();
      report("Starting Python", received / manifest.runtimeBytes);
    }
    openLine();
  };
  const get = (name: RuntimeFile, after = Promise.resolve()) => {
    const response = after.then(() => download(base + manifest.runtime[name], "low"));
    downloads.push(watch(response));
    return response;
  };
  // Streaming compilation insists on this type, which not every host gives.
  const asWasm = (response: Response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? response
      : new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  const files = {
    wasm: get("wasm").then(asWasm),
    stdlib: get("stdlib", lineIsFree),
    micropip: get("micropip", lineIsFree),
    wheel: get("wheel", lineIsFree),
  };
  [python] = await Promise.all([startPython(base + manifest.runtime.engine, files), ...downloads]);
  handle = python.pyimport("gramarium.bridge").handle;
}

const stored = new Map<string, string>();
let filesWritten = 0;

/** Long texts cross into Python once, as files; later requests only name them. */
function inRequest(_key: string, value: unknown) {
  if (typeof value !== "string" || value.length < LONG_TEXT) return value;
  let path = stored.get(value);
  if (!path) {
    path = `/tmp/text-${filesWritten++}`;
    python.FS.writeFile(path, new TextEncoder().encode(value));
  }
  stored.delete(value);
  stored.set(value, path);
  return { $file: path };
}

function forgetOldTexts() {
  for (const [text, path] of [...stored].slice(0, -STORED_TEXTS)) {
    stored.delete(text);
    python.FS.unlink(path);
  }
}

const supplied = new Set<string>();

async function supply(resource: string) {
  if (supplied.has(resource)) return;
  send({ progress: { task: "Downloading" } });
  if (resource.endsWith(".whl")) await supply(LIBRARY);
  const response = download(folder.base + folder.manifest.resources[resource]);
  if (resource === LIBRARY) {
    addLibrary(python, await unpack(response));
  } else if (resource.endsWith(".whl")) {
    await install(python, resource.replace(".whl", ""), await unpack(response));
  } else {
    const data = python.runPython("from gramarium.corpora import DATA; str(DATA)");
    python.FS.mkdirTree(data);
    python.FS.writeFile(
      `${data}/${resource}`,
      new Uint8Array(await (await response).arrayBuffer()),
    );
  }
  supplied.add(resource);
}

async function answer(operation: Operation, settings: Settings): Promise<Reply<unknown>> {
  const request = JSON.stringify({ operation, settings }, inRequest);
  const reply: Reply<unknown> = JSON.parse(handle(request, report));
  forgetOldTexts();
  if (!("failure" in reply) || reply.failure.kind !== "needs") return reply;
  const needed = reply.failure.message;
  if (supplied.has(needed)) throw new Error(`${needed} does not have what it should`);
  if (!folder.manifest.resources[needed]) {
    const message = `This site has no corpus called “${settings.corpus}”.`;
    return { failure: { kind: "input", message } };
  }
  try {
    await supply(needed);
  } catch (error) {
    return { failure: { kind: "runtime", message: `A download failed (${reason(error)}).` } };
  }
  return answer(operation, settings);
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("start" in data) {
      folder = data.start;
      // A worker that was started early is asked again by the page that takes it over.
      starting ??= start();
      await starting;
      send({ started: true });
    } else {
      const reply = await answer(data.operation, data.settings);
      const { _module } = python as unknown as { _module: EmscriptenModule };
      send({ reply, heapBytes: _module.HEAP8.length });
    }
  } catch (error) {
    const what = "start" in data ? "Python could not be loaded" : "Python stopped unexpectedly";
    send({ fatal: `${what} (${reason(error).trim().split("\n").at(-1)}).` });
  }
};
