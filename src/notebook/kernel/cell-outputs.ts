import { randomUUID } from "node:crypto";
import { formatNumber } from "../../display/format";
import type { Progress } from "../../progress";
import type { Bundle } from "../cells/frontend";

type Publish = (type: string, content: object) => void;

const BAR_LENGTH = 24;
const REDRAW_MS = 250;
/** Texts beyond this many in one REDRAW_MS are sent as one. nbconvert drops what it cannot read within seconds. */
const MOST_TEXTS = 10;

/** The ids of the displays that JupyterLab holds. A later cell may update one of an earlier cell. */
const displayed = new Set<string>();

/** Publishes the outputs of one cell to Jupyter, with a progress bar among them that is gone when the cell ends. */
export class CellOutputs {
  /** Undefined once the cell has ended. */
  private lasting: Parameters<Publish>[] | undefined = [];
  private bar: { id: string; drawnAt: number; task: string } | undefined;
  private burst = { since: 0, texts: 0 };
  private held: { name: string; text: string } | undefined;

  constructor(private readonly publish: Publish) {}

  stream(name: string, text: string): void {
    const now = performance.now();
    if (now - this.burst.since > REDRAW_MS) this.burst = { since: now, texts: 0 };
    if (++this.burst.texts <= MOST_TEXTS) return this.add("stream", { name, text });
    if (this.held?.name !== name) this.release();
    if (!this.held) setTimeout(() => this.release(), REDRAW_MS);
    this.held = { name, text: (this.held?.text ?? "") + text };
  }

  private release(): void {
    const { held } = this;
    this.held = undefined;
    if (held) this.add("stream", held);
  }

  add(type: string, content: object): void {
    this.release();
    // A copy, since the cell may change a figure after showing it.
    this.lasting?.push([type, JSON.parse(JSON.stringify(content)) as object]);
    this.publish(type, content);
  }

  display(data: Bundle, id?: string): void {
    const type = id && displayed.has(id) ? "update_display_data" : "display_data";
    if (id) displayed.add(id);
    this.add(type, { data, metadata: {}, transient: { display_id: id } });
  }

  progress({ task, done, total }: Progress): void {
    const now = performance.now();
    if (!this.lasting || (this.bar?.task === task && done < total && now - this.bar.drawnAt < REDRAW_MS)) return;
    const type = this.bar ? "update_display_data" : "display_data";
    this.bar = { id: this.bar?.id ?? randomUUID(), drawnAt: now, task };
    const filled = "█".repeat(Math.round(BAR_LENGTH * Math.min(1, done / total || 0)));
    const text = `${task} ${filled.padEnd(BAR_LENGTH, "░")} ${formatNumber(done)}/${formatNumber(total)}`;
    this.publish(type, { data: { "text/plain": text }, metadata: {}, transient: { display_id: this.bar.id } });
  }

  /** Jupyter cannot remove one output, so all are cleared, and the others are sent again. */
  finish(): void {
    this.release();
    if (this.bar) {
      this.publish("clear_output", { wait: false });
      for (const message of this.lasting ?? []) this.publish(...message);
    }
    this.lasting = undefined;
  }
}
