/** The address of a dashboard that is the whole page, such as `#pair=fares&threshold=0.4` or `#pairs&search=tax`. */

/** Browsers refuse a flood of changes to the history, such as a dragged slider makes. Beyond it, we wait for a pause. */
const FLOOD = { changes: 40, withinMs: 10_000, pauseMs: 300 };

/** A tab, or the texts of a pair. */
export interface Place {
  tab: string;
  pair?: string;
}

/** What the reader has chosen. Values are text, and the empty one stands for the default. */
export interface Settings {
  /** `restore` gets the value from each address that is opened, which may be any text. Returns what stores a new one. */
  keep(name: string, restore: (value: string) => void): (value: string) => void;
}

interface Address extends Settings {
  /** The fragment that leads to a place with today's settings. */
  of(place: Place): string;
  /** Restores the settings of the address that the browser has opened, and returns its place. */
  read(): Place;
  /** Makes a place the current one. `push` gives it an entry of its own in the history. */
  write(place: Place, name: string, push: boolean): void;
}

export function createAddress(title: string): Address {
  const restorers = new Map<string, (value: string) => void>();
  const values = new Map<string, string>();
  const chosen = (): [string, string][] => [...values].filter(([, value]) => value !== "");
  /** Marks the entries reached by moving within the page, so that Back changes the place and keeps the settings. */
  let visit: unknown;
  let current: { place: Place; name: string } | undefined;
  let saved: number[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function of({ tab, pair }: Place): string {
    const place = pair === undefined ? tab : new URLSearchParams({ pair }).toString();
    return `#${[place, new URLSearchParams(chosen()).toString()].filter(Boolean).join("&")}`;
  }

  function save(method: "pushState" | "replaceState"): void {
    clearTimeout(timer);
    if (!current) return;
    saved.push(performance.now());
    history[method](visit, "", new URL(of(current.place), location.href));
    const settings = chosen().map(([name, value]) => `${name}: ${value}`);
    const head = [current.name, settings.length > 0 && `(${settings.join(", ")})`].filter(Boolean).join(" ");
    document.title = head ? `${head} · ${title}` : title;
  }

  return {
    of,
    keep(name, restore) {
      restorers.set(name, restore);
      values.set(name, "");
      return (value) => {
        values.set(name, value);
        clearTimeout(timer);
        saved = saved.filter((time) => time > performance.now() - FLOOD.withinMs);
        if (saved.length < FLOOD.changes) save("replaceState");
        else timer = setTimeout(() => save("replaceState"), FLOOD.pauseMs);
      };
    },
    read() {
      clearTimeout(timer);
      const fields = new URLSearchParams(location.hash.slice(1));
      if (history.state !== visit) {
        visit = history.state ?? Math.random();
        for (const [name, restore] of restorers) {
          values.set(name, fields.get(name) ?? "");
          restore(values.get(name)!);
        }
      }
      return { tab: [...fields.keys()].at(0) ?? "", pair: fields.get("pair") ?? undefined };
    },
    write(place, name, push) {
      const moves = push && current !== undefined && of(current.place) !== of(place);
      current = { place, name };
      save(moves ? "pushState" : "replaceState");
    },
  };
}
