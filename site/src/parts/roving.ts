const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * Arrow keys for a group of buttons that is one stop for the Tab key: its first button has
 * tabindex 0 and the rest -1. In a grid, `data-columns` makes Up and Down move by a row.
 */
export function rove(event: KeyboardEvent) {
  const group = event.currentTarget as HTMLElement;
  const buttons = [...group.querySelectorAll("button")];
  const from = buttons.indexOf(event.target as HTMLButtonElement);
  const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  const stride = vertical ? Number(group.dataset.columns ?? 1) : group.dir === "rtl" ? -1 : 1;
  const ends: Record<string, number> = { Home: 0, End: buttons.length - 1 };
  const next = buttons[ends[event.key] ?? from + stride * (STEPS[event.key] ?? Number.NaN)];
  if (from < 0 || !next) return;
  event.preventDefault();
  next.focus();
}
