/** CodeMirror, set up for Python and for machine and rule text. */
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const machineLanguage = StreamLanguage.define({
  token(stream) {
    if (stream.sol() && stream.match(/^\s*#.*/)) return "comment";
    if (stream.sol() && stream.match(/^(ignore case|class|start|final|version)\b(?!\s*->)/))
      return "keyword";
    if (stream.match("->")) return "keyword";
    if (stream.match(/^\[(\\.|[^\]])*\]/) || stream.match(/^\$\w+/)) return "string";
    if (stream.match(/^\s\([^)]*\)\s*$/)) return "comment";
    if (!stream.match(/^(\\.|\w+)/)) stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--series-1)" },
  { tag: [tags.string, tags.number], color: "var(--series-3)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.className],
    color: "var(--series-2)",
  },
]);

const look = EditorView.theme({
  "&": {
    border: "1px solid var(--edge)",
    borderRadius: "7px",
    overflow: "hidden",
    maxHeight: "36em",
  },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontSize: "0.9em", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink) !important", minHeight: "7em" },
  ".cm-gutters": { background: "var(--wash)", color: "var(--muted)", border: "0" },
  // Until the editor scrolls into view it only estimates its lines' height.
  ".cm-lineNumbers .cm-gutterElement + .cm-gutterElement": { minHeight: "1.5em" },
  ".cm-tooltip": { background: "var(--paper)" },
});

export interface EditorOptions {
  language: "python" | "machine";
  label: string;
  readOnly: boolean;
  onChange(text: string): void;
}

export function createEditor(parent: HTMLElement, doc: string, options: EditorOptions) {
  const python = options.language === "python";
  let replacing = false;
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      lineNumbers(),
      history(),
      keymap.of([...(python ? [indentWithTab] : []), ...defaultKeymap, ...historyKeymap]),
      indentUnit.of("    "),
      python ? pythonLanguage : machineLanguage,
      syntaxHighlighting(colours),
      look,
      EditorState.readOnly.of(options.readOnly),
      EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !replacing) options.onChange(state.doc.toString());
      }),
    ],
  });
  return {
    show(text: string) {
      if (view.state.toText(text).eq(view.state.doc)) return;
      replacing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      replacing = false;
    },
    markError(line: number | undefined, message: string) {
      const at = line && line <= view.state.doc.lines ? [view.state.doc.line(line)] : [];
      const marks = at.map(({ from, to }) => ({ from, to, message, severity: "error" as const }));
      view.dispatch(setDiagnostics(view.state, marks));
    },
  };
}
