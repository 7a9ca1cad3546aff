import { readFileSync } from "node:fs";
import { asset, jsonScript, pageHtml } from "../../display/page";
import { packagePath } from "../../files/folders";
import { requireOurs } from "../../files/write";
import type { Payload, Shown } from "./browser/data";
import type { Dashboard } from "./input";
import { shownOf } from "./shown";
import { stillHtml } from "./still";

function boardHtml(shown: Shown, whole: boolean): string {
  const payload: Payload = { shown, whole, styles: asset("diffalign/dashboard", "board.css").replace(/\n\s*/g, " ") };
  // The build bundles it from browser/main.ts.
  const script = readFileSync(packagePath("dist", "diffalign", "dashboard", "bundle.js"), "utf8");
  return `<div class="dashboard">${stillHtml(shown)}\n${jsonScript(payload)}<script>${script}</script></div>`;
}

/**
 * The dashboard for a notebook, to pass to `showHtml`. A page may hold several. Where scripts do not run, as in a
 * notebook that is not trusted, it is a still view of the list, the worst pair and the figures.
 */
export function dashboardHtml(dashboard: Dashboard): string {
  return boardHtml(shownOf(dashboard), false);
}

/** The dashboard as one HTML file, which makes no request. */
export function dashboardPage(dashboard: Dashboard): string {
  const shown = shownOf(dashboard);
  const body = `<header>Konkordanz</header>\n<main>${boardHtml(shown, true)}</main>`;
  return pageHtml({ title: shown.title, body, styles: [asset("diffalign/dashboard", "page.css")] });
}

/** Refuses a place for a dashboard where any other file lies. */
export function requireDashboardFile(file: string): void {
  requireOurs(file, "a dashboard", (page) =>
    page.includes('<header>Konkordanz</header>\n<main><div class="dashboard">'),
  );
}
