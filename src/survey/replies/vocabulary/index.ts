import { de } from "./de";
import { en } from "./en";
import { fr } from "./fr";
import { gsw } from "./gsw";
import { it } from "./it";
import { rm } from "./rm";
import type { Vocabulary } from "./vocabulary";

export type { PhraseLists } from "./vocabulary";

export const VOCABULARIES: ReadonlyMap<string, Vocabulary> = new Map(Object.entries({ de, gsw, fr, it, rm, en }));
