/** Runs inside the sandbox: starts Python from the bytes that it is given, and runs one check. */
import { reason } from "./folder";
import { addLibrary, startPython, unpack } from "./python";
import type { FromSandbox, SandboxJob } from "./sandbox";

const MOST_MEMORY = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

/** Python then raises MemoryError long before the browser would end the whole tab. */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY)
      throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

export async function run({ files, settings }: SandboxJob, port: MessagePort) {
  const send = (message: FromSandbox) => port.postMessage(message);
  const file = async (bytes: ArrayBuffer) =>
    new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  try {
    limitMemory();
    const engine = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files.engine))}`;
    const python = await startPython(engine, {
      wasm: file(files.wasm),
      stdlib: file(files.stdlib),
      micropip: file(files.micropip),
      wheel: file(files.wheel),
    });
    addLibrary(python, await unpack(file(files.library)));
    python.setStdin({ error: true });
    const { run_code } = python.pyimport("gramarium.bridge.sandbox");
    send({ running: true });
    send({ report: run_code(JSON.stringify(settings)) });
  } catch (error) {
    send({ crashed: reason(error) });
  }
}
