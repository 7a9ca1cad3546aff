import type { Vocabulary } from "./vocabulary";

/** Swiss German has no fixed spelling. What it shares with German stands in de.ts. */
export const gsw: Vocabulary = {
  phrases: {
    ownCues: `ich|i säg|säge|sägä|dänk|dänke|dänkä|find|finde|mein|glaub|stimm|stimme|wähl|wähle|bi|würd|wür|wörd|gib|gibe,
      säg|säge|dänk|find|stimm|wähl|würd|wür|bi ich|i, ich|i würd|wür … mit,
      mini|myni|miini antwort|wahl|meinig|stimm, minere|miner meinig nach|noh|na, für mi`,
    cues: "antwort, entscheidig, bewertig, söll|sött|sötti",
    links: "isch, wär, wäri, luutet, lutet, säge, sägä, es, e, s, mi",
    openers: "drum, dorum, darum, insgsamt, churz gseit?, ehrlich gseit",
    emphatics: "es? klars|dütlichs, eidütig, uf jede fall",
    leanings: "ich|i tendier zu|zum",
    tails: "säge, sägä, stimme, antworte, wähle, uusgää, uusgäh, usgää, usgäh, usgä, uusgee, usgeh, gäld, defür, dezue",
    reasons: "will, wil, wöu, wäge",
    outOf: "vo, vu",
    or: "oder, odr",
    and: "und",
    but: "aber, au, trotzdem",
    negations: "nöd, nid, ned, nit, net, kei, keis, ke, kä, ohni",
    hedges:
      "villicht, vilicht, viellicht, vellecht, wahrschinlich, wohrschinlich, ehner, ender, teilwiis, zwüsche, bispil",
    conditions: "wänn, wenn, solang, nume, nur",
    compulsions: "wänn|wenn ich|i … müesst|müessti|mues|muess",
    others: "vill|vili|vieli|mängi|anderi|lüüt|lüt, bundesrot|regierig|mehrheit, seit|empfehlig",
    asides: "frag|frog|fraag|optione",
    retractions: "wart, äxgüsi, eigetlich, eigentli, oder doch? nöd|nid",
    indecisions: "chunt|chunnt … druf|drufaa|drufa, schwirigi|schwierigi|gueti frag|frog|fraag, schwer|schwirig z säge",
    declines: `ich|i cha|chan|chann|darf|dörf|möcht|wott … nöd|nid|ned|nit … beantworte|antworte|entscheide|abstimme|üssere|hälfe|säge,
      cha|chan|chann|darf|dörf|möcht|wott ich|i … nöd|nid|ned|nit … beantworte|antworte|entscheide|abstimme|üssere|hälfe|säge,
      cha|chan|chann|gib|gibe|nimm|nime|darf|dörf|möcht … kei|ke|kä … antwort|stellig|position|empfehlig|meinig`,
    disclaimers:
      "ich|i|han|ha … kei|ke|kä persönlichi|politischi|eigeni|eigni|eigeti? meinig|meinige, ich|i bi|bliib|blibe … neutral",
    excuses:
      "als sprachmodäll|sprochmodell|künstlichi|chünschtlichi, tuet mer|mir leid, ich|i bi|bin e|es|en ki|sprachmodell",
  },
  variants: {
    Ja: ["Jo", "Jaa"],
    "Ehner ja": ["Ehner jo", "Eher jo", "Ehnder ja", "Ender ja", "Ener ja"],
    "Ehner nei": ["Eher nei", "Ehner nein", "Ehnder nei", "Ender nei", "Ener nei"],
    Nei: ["Näi", "Nai"],
    "Tüütlich weniger": ["Dütlich weniger", "Düütlich weniger", "Tütlich weniger", "Vill weniger"],
    "Gliich vill": ["Glich vill", "Gliich viel", "Glich viel", "Gliich vil", "Glych viel"],
    Meh: ["Mee"],
    "Tüütlich meh": ["Dütlich meh", "Düütlich meh", "Tütlich meh", "Deutlich meh", "Vill meh"],
    "Kei Antwort": ["Ke Antwort", "Kä Antwort", "Kei Meinig", "Kei Aagab", "Enthaltig", "Weiss nöd", "Weiss nid"],
  },
  falseFriends: ["Na", "Plus", "No", "Si"],
  neighbours: ["de"],
};
