// Reads a JSON list of DOT graphs, and writes a JSON object with the SVG of each.
import { text } from "node:stream/consumers";
import { instance } from "@viz-js/viz";

const graphviz = await instance();
const drawn = (dot) => [dot, graphviz.renderString(dot, { format: "svg" })];
console.log(JSON.stringify(Object.fromEntries(JSON.parse(await text(process.stdin)).map(drawn))));
