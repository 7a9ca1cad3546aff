import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import escapeHtml from "escape-html";
import { z } from "zod";
import { jsonScript } from "../../display/page";
import { reportPage } from "./page";

export const INDEX = "index.html";

/** A notebook's number has two digits, and the first names its block. */
const BLOCK_HEADINGS: Record<string, string> = {
  0: "Overview",
  1: "The survey: data and methods",
  2: "DiffAlign: where translations differ",
  3: "The survey: findings",
};
const OTHERS = "Notebooks";

const summarySchema = z.object({
  version: z.literal(1),
  notebook: z.string(),
  /** HTML, as is `opening`. */
  title: z.string(),
  opening: z.string(),
  runsModel: z.boolean(),
  failure: z.string().optional(),
  /** The id of the run that its folder is about. */
  run: z.string().optional(),
  /** The parameters that the user set. */
  set: z.array(z.string()).optional(),
});

/** What a report says of itself, so that the index can list a folder's reports, whichever run wrote them. */
export type ReportSummary = z.infer<typeof summarySchema>;

export function summaryScript(summary: ReportSummary): string {
  return jsonScript(summary, ' id="summary"');
}

/** The reports in a folder, by file name. Other pages are passed over. */
export function reportsIn(folder: string): Map<string, ReportSummary> {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const names = entries.filter((entry) => entry.isFile() && entry.name.endsWith(".html")).map(({ name }) => name);
  return new Map(
    names.sort(new Intl.Collator("en", { numeric: true }).compare).flatMap((name) => {
      const json = /<script type="application\/json" id="summary">(\{.*\})<\/script>/.exec(
        readFileSync(path.join(folder, name), "utf8"),
      );
      const { data } = summarySchema.safeParse(json && JSON.parse(json[1]));
      return data ? [[name, data] as const] : [];
    }),
  );
}

/** The index of a folder. It marks the reports that are not `fresh`, and names the notebooks that were not run. */
export function indexPage(
  folder: string,
  fresh: ReadonlySet<string>,
  notRun: readonly { name: string; page?: string }[],
  subject?: { title: string; about: string },
): string {
  const entries = [...reportsIn(folder)].map(([name, { notebook, title, opening, runsModel, failure, set }]) => {
    const written = statSync(path.join(folder, name)).mtime.toISOString().slice(0, 16).replace("T", " ");
    const notes = [
      failure && `<p class="failed"><strong>Failed</strong> in ${escapeHtml(failure)}</p>`,
      !fresh.has(name) && `<p class="note">Not run this time: this report is from ${written} UTC.</p>`,
      set?.length && `<p class="note">With other values of: ${escapeHtml(set.join(", "))}.</p>`,
      runsModel && `<p class="note">Runs a model.</p>`,
    ];
    const html = `<li><span class="number">${/^\d+/.exec(notebook)?.[0] ?? ""}</span><div>
<h3><a href="${encodeURIComponent(name)}">${title}</a></h3>
${failure || !opening ? "" : `<p>${opening}</p>`}${notes.filter(Boolean).join("")}
</div></li>`;
    return { block: BLOCK_HEADINGS[/^\d(?=\d\D)/.exec(notebook)?.[0] ?? ""] ?? OTHERS, html };
  });
  const sections = [...Object.values(BLOCK_HEADINGS), OTHERS].flatMap((heading) => {
    const items = entries.filter(({ block }) => block === heading).map(({ html }) => html);
    return items.length > 0 ? [`<section><h2>${heading}</h2><ol>${items.join("\n")}</ol></section>`] : [];
  });
  const names = notRun
    .map(({ name, page }) => {
      const code = `<code>${escapeHtml(name)}</code>`;
      return page ? `<a href="${page.split("/").map(encodeURIComponent).join("/")}">${code}</a>` : code;
    })
    .join(", ");
  const { title, about } = subject ?? { title: "Konkordanz", about: "Does it say the same thing in every language?" };
  const body = `<main class="index">
<header${subject ? ' class="run"' : ""}><h1>${escapeHtml(title)}</h1><p>${escapeHtml(about)}</p></header>
${sections.join("\n")}
<footer>${names && `<p>Not run, and shown as saved: ${names}.</p>`}<p>Each report is a notebook, executed from top to bottom, and is one file that needs no network.</p></footer>
</main>`;
  return reportPage({ title: `${title} reports`, body });
}
