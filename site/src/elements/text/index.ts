import { html } from "lit";
import type { TextView } from "../../generated/bridge";
import { count, direction, percent, token } from "../../parts/format";
import { table } from "../../parts/tables";
import { textControls } from "../../widget/text-controls";
import { Widget, withStyles } from "../../widget/widget";
import styles from "./styles.css";

export class TextWidget extends Widget<"text"> {
  static override widgetName = "text" as const;
  static override styles = withStyles(styles);
  heading = "Text";

  protected override setUp() {
    return this.owns("corpus") && !this.lists("hide", "setup")
      ? textControls(this.controls)
      : super.setUp();
  }

  protected view({ parts, preview, vocabulary_size }: TextView) {
    const rows = parts.map((part) => [
      html`<bdi>${part.name}</bdi>`,
      ...[part.sentences, part.tokens, part.types].map(count),
      percent(part.unknown_rate),
    ]);
    const sentences = preview.map(
      (sentence) =>
        html`<li dir=${direction(sentence.map(({ word }) => word))}>${sentence.map(
          ({ word, unknown }) =>
            unknown
              ? html`<del title="becomes the unknown word">${token(word)}</del>`
              : token(word),
        )}</li>`,
    );
    return html`${table("Size of each text", ["", "Sentences", "Tokens", "Types", "Unknown"], rows)}
      <ol class="preview-tokens" aria-label="The first sentences as tokens">${sentences}</ol>
      <p class="muted">The vocabulary has ${count(vocabulary_size)} entries, with ${token("</s>")} and
        ${token("<unk>")}. Words seen fewer times than the threshold are struck out and become ${token("<unk>")}.</p>`;
  }

  protected announce({ parts: [training] }: TextView) {
    return `${training?.sentences} sentences and ${training?.tokens} tokens for training.`;
  }
}
