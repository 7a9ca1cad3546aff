import type { Page } from "playwright-core";

/** The texts of a page's figures that run over their figure's edge or into one another. */
export function collisions(page: Page) {
  return page.$$eval(".js-plotly-plot", (plots) =>
    plots.flatMap((plot, figure) => {
      const frame = plot.querySelector(".main-svg")!.getBoundingClientRect();
      const texts = [...plot.querySelectorAll(".main-svg text")]
        .filter((text) => text.textContent)
        .map((text) => ({ name: `"${text.textContent}"`, box: text.getBoundingClientRect() }));
      // A text's box is taller than its letters.
      const slack = 5;
      return texts.flatMap(({ name, box }, index) => {
        const beyond = Math.max(
          frame.left - box.left,
          box.right - frame.right,
          frame.top - box.top,
          box.bottom - frame.bottom,
        );
        const covered = texts.slice(index + 1).filter(({ box: other }) => {
          const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
          return Math.min(across, Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top)) > slack;
        });
        const faults = [...(beyond > slack ? ["is clipped"] : []), ...covered.map((other) => `covers ${other.name}`)];
        return faults.map((fault) => `Figure ${figure + 1}: ${name} ${fault}`);
      });
    }),
  );
}
