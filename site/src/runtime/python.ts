/** Starts Pyodide and installs our wheel, from files that the caller has obtained. */
import { loadPyodide, type PyodideInterface } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

const INDEX = "gramarium:/";

export type RuntimeFiles = Record<"wasm" | "stdlib" | "micropip" | "wheel", Promise<Response>>;

export async function unpack(file: Promise<Response>) {
  const stream = (await file).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function writeWheel(python: PyodideInterface, name: string, wheel: Uint8Array) {
  const path = `/tmp/${name}-0-py3-none-any.whl`;
  python.FS.writeFile(path, wheel);
  return path;
}

export async function install(python: PyodideInterface, name: string, wheel: Uint8Array) {
  const path = writeWheel(python, name, wheel);
  await python.runPythonAsync(
    `import micropip; await micropip.install("emfs:${path}", deps=False)`,
  );
}

/** Adds the standard modules that start-up does not need. */
export function addLibrary(python: PyodideInterface, archive: Uint8Array) {
  python.FS.writeFile("/lib/library.zip", archive);
  python.runPython(`import sys; sys.path.append("/lib/library.zip")`);
}

/** Pyodide would only log a failed download and wait for ever, so the caller watches for that. */
const onSuccess = <T>(coming: Promise<T>) => new Promise<T>((done) => coming.then(done, () => {}));

/** Pyodide fetches its files itself, so it is handed ours as it asks. */
async function load(
  engine: string,
  compiling: Promise<WebAssembly.Module>,
  stdlib: Promise<Uint8Array<ArrayBuffer>>,
) {
  const { default: createPyodideModule } = await import(engine);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await onSuccess(compiling);
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const network = self.fetch;
  self.fetch = async (address, options) =>
    String(address).startsWith(INDEX)
      ? new Response(String(address).endsWith(".zip") ? await onSuccess(stdlib) : null)
      : network(address, options);

  const lockFileContents = JSON.stringify({ info, packages: {} });
  const options = { indexURL: INDEX, packageBaseUrl: INDEX, lockFileContents, createPyodideModule };
  const python = await loadPyodide(options);
  self.fetch = network;
  return python;
}

export async function startPython(engine: string, files: RuntimeFiles): Promise<PyodideInterface> {
  const module = WebAssembly.compileStreaming(files.wasm);
  const stdlib = unpack(files.stdlib);
  const [python, micropip, wheel] = await Promise.all([
    load(engine, module, stdlib),
    unpack(files.micropip),
    unpack(files.wheel),
    module,
    stdlib,
  ]);
  // The heap is mostly long-lived counts, which the cycle collector would scan again and again.
  python.runPython(`import gc, sys
gc.set_threshold(200_000)
sys.path.append("${writeWheel(python, "micropip", micropip)}")`);
  await install(python, "gramarium", wheel);
  return python;
}
