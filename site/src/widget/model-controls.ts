/** Choosing a model and its parameters. */
import { html, nothing } from "lit";
import { MAX_ARPA_BYTES, MAX_ORDER, MODELS } from "../generated/bridge";
import { type Choice, type Controls, isOn } from "./controls";

const LISTS: Record<string, [label: string, otherwise: string]> = {
  k: ["k", "estimated"],
  weights: ["Weights λ", "estimated"],
  discounts: ["Discounts", "estimated"],
  concentration: ["Concentration θ", "0"],
  factor: ["Backoff factor", "0.4"],
};
const UNSET = {
  ...Object.fromEntries(Object.keys(LISTS).map((name) => [name, ""])),
  tune: "false",
};

export const modelNamed = (name: string) => MODELS.find((model) => model.name === name);

export const modelChoices = (groups?: string[]): Choice[] =>
  MODELS.filter(({ group }) => groups?.includes(group) ?? true).map((m) => [
    m.name,
    m.title,
    m.group,
  ]);

export const SENTENCE_MODELS = ["CS447", "Any order"];

export const orderControl = (
  controls: Controls,
  name = "order",
  label = "Order",
  placeholder?: string,
) => controls.number(name, label, { min: 1, max: MAX_ORDER, step: 1, placeholder });

export function describeModel(controls: Controls, withOrder: boolean) {
  const model = modelNamed(controls.value("model"));
  const byHand = (model?.settings ?? []).filter((name) => name !== "arpa" && controls.value(name));
  return [
    model?.title ?? controls.value("model"),
    ...(model?.has_order && withOrder ? [`order ${controls.value("order")}`] : []),
    ...byHand.map((name) => `${name} ${controls.value(name)}`),
    ...(model?.tunable && isOn(controls.value("tune")) ? ["tuned"] : []),
  ].join(", ");
}

function parameter(controls: Controls, name: string) {
  if (name === "gamma") return controls.number(name, "Gamma", { min: 0 });
  if (name === "arpa") {
    return controls.file(
      name,
      controls.value(name) ? "Open another ARPA file" : "Open an ARPA file",
      {
        limit: MAX_ARPA_BYTES,
        receive: ([file]) => controls.change(name, file?.text ?? "", {}),
      },
    );
  }
  const [label, otherwise] = LISTS[name] ?? [name, ""];
  const placeholder = isOn(controls.value("tune")) ? "tuned" : otherwise;
  return controls.text(name, label, { placeholder, narrow: true });
}

function tuneButton(controls: Controls) {
  const tuned = isOn(controls.value("tune"));
  return controls.unlessHidden(
    "tune",
    html`<button aria-pressed=${tuned} ?disabled=${controls.isFixed("tune")}
      title="Fit the parameters on a held-out part of the training text"
      @click=${() => controls.change("tune", String(!tuned), { also: tuned ? {} : UNSET })}>${tuned ? "✓ Tuned" : "Tune"}</button>`,
  );
}

export function modelControls(controls: Controls, groups?: string[], withOrder = true) {
  const model = modelNamed(controls.value("model"));
  return html`<div class="row">
    ${controls.select("model", "Model", modelChoices(groups), { also: UNSET })}
    ${model?.has_order && withOrder ? orderControl(controls) : nothing}
    ${model?.settings.map((name) => parameter(controls, name))}
    ${model?.tunable ? tuneButton(controls) : nothing}
  </div>`;
}
