// What the theme leaves out for screen readers and keyboards.
addEventListener("DOMContentLoaded", () => {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
  for (const table of document.querySelectorAll(".md-typeset table")) table.tabIndex = 0;
});
