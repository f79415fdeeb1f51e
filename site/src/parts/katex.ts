/** KaTeX with its fonts, for use inside shadow roots. */
import ams from "katex/dist/fonts/KaTeX_AMS-Regular.woff2";
import main from "katex/dist/fonts/KaTeX_Main-Regular.woff2";
import italic from "katex/dist/fonts/KaTeX_Math-Italic.woff2";
import size1 from "katex/dist/fonts/KaTeX_Size1-Regular.woff2";
import size2 from "katex/dist/fonts/KaTeX_Size2-Regular.woff2";
import size3 from "katex/dist/fonts/KaTeX_Size3-Regular.woff2";
import size4 from "katex/dist/fonts/KaTeX_Size4-Regular.woff2";
import css from "katex/dist/katex.min.css";

export { render } from "katex";

const fonts = {
  AMS: ams,
  Main: main,
  Math: italic,
  Size1: size1,
  Size2: size2,
  Size3: size3,
  Size4: size4,
};
// Fonts belong to the whole document, so ours take names that a host's own KaTeX will not use.
for (const [name, path] of Object.entries(fonts)) {
  const source = `url(${JSON.stringify(new URL(path, import.meta.url))})`;
  const style = name === "Math" ? "italic" : "normal";
  document.fonts.add(new FontFace(`Gram_${name}`, source, { style, display: "swap" }));
}

export const sheet = new CSSStyleSheet();
sheet.replaceSync(css.replaceAll("KaTeX_", "Gram_"));
