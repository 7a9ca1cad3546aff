import type { OnProgress } from "../../progress";

export const PLOTLY_TYPE = "application/vnd.plotly.v1+json";
/** The still picture that a saved figure carries. Code hosts strip or garble SVG, and all show PNG. */
export const PICTURE_TYPE = "image/png";
/** Marks the Markdown beside it as the opening of the notebook. */
export const HEADLINE_TYPE = "application/vnd.konkordanz.headline+json";
/** A dollar sign in Markdown that JupyterLab pairs with no other. A backslash does not keep it from that. */
export const DOLLAR = "<span>&#36;</span>";

/** One output in several forms, by MIME type. */
export type Bundle = Record<string, unknown>;

export type Output =
  { output_type: "stream"; name: "stdout" | "stderr"; text: string } | Display | ({ output_type: "error" } & CellError);

/** Our kernel writes no `execute_result`, but a notebook may have been saved from another. */
export interface Display {
  output_type: "display_data" | "execute_result";
  data: Bundle;
  metadata: object;
}

/** A failure, as Jupyter's messages and files hold it. */
export interface CellError {
  ename: string;
  evalue: string;
  traceback: string[];
}

/** Where a cell's displays go: to JupyterLab, or to a report. */
export interface Frontend {
  display(bundle: Bundle): void;
  progress: OnProgress;
}

/** In a plain script, displays are printed as text. */
const TERMINAL: Frontend = {
  display: (bundle) => console.log(bundle["text/plain"]),
  progress: () => {},
};

let current = TERMINAL;

export function frontend(): Frontend {
  return current;
}

export function setFrontend(next: Frontend): void {
  current = next;
}
