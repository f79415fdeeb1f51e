/** Files in and out. Nothing here touches the network. */
import { csvFormatRows } from "d3-dsv";
import { MAX_BYTES } from "../generated/bridge";

export async function decodeFile(file: Blob, name: string, limit = MAX_BYTES): Promise<string> {
  if (file.size > limit) {
    const size = (file.size / 1e6).toFixed(1);
    throw new Error(`${name} is over the limit of ${limit / 1e6} MB: it is ${size} MB.`);
  }
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {}
  throw new Error(`${name} is not UTF-8 text. Save it as plain text with the UTF-8 encoding.`);
}

export function saveFile(name: string, content: BlobPart, type = "text/plain") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export type Cell = string | number | null;

export function saveCsv(name: string, rows: Cell[][]) {
  // A spreadsheet would run text that starts like a formula.
  const written = (cell: Cell) =>
    typeof cell === "string" ? cell.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&") : String(cell ?? "");
  saveFile(name, `\ufeff${csvFormatRows(rows.map((row) => row.map(written)))}\n`, "text/csv");
}
