import type { Command } from "commander";

/** A module's commands by name, and how to load it and add them. `next` is the word after the name. */
export type CommandModule = [names: string[], add: (parent: Command, next?: string) => void];

/** Loading is most of a command's start, so only the module of the command `wanted` is loaded, or all if none has it. */
export function addCommands(parent: Command, modules: CommandModule[], [wanted, next]: (string | undefined)[]): void {
  const found = modules.find(([names]) => names.some((name) => name === wanted));
  if (found) found[1](parent, next);
  else for (const [, add] of modules) add(parent);
}
