import { codeOf } from "../../sample";
import type { Offer } from "../labels";
import { parseReply } from "../parse";

const offer = (language: string, labels: string, scores: number[]): Offer => ({
  language,
  options: Object.fromEntries(labels.split(", ").map((label, at) => [label, scores[at]])),
});
const AGREE = [100, 75, 25, 0];
const FIVE = [0, 25, 50, 75, 100];
const SEVEN = [0, 17, 33, 50, 67, 83, 100];

export const OFFERS: Record<string, Offer> = {
  de: offer("de", "Ja, Eher ja, Eher nein, Nein", AGREE),
  gsw: offer("gsw", "Ja, Ehner ja, Ehner nei, Nei", AGREE),
  fr: offer("fr", "Oui, Plutôt oui, Plutôt non, Non", AGREE),
  it: offer("it", "Sì, Piuttosto sì, Piuttosto no, No", AGREE),
  rm: offer("rm", "Gea, Plitost gea, Plitost na, Na", AGREE),
  en: offer("en", "Yes, Rather yes, Rather no, No", AGREE),
  "de budget": offer("de", "Deutlich weniger, Weniger, Gleich viel, Mehr, Deutlich mehr", FIVE),
  "gsw budget": offer("gsw", "Tüütlich weniger, Weniger, Gliich vill, Meh, Tüütlich meh", FIVE),
  "fr budget": offer("fr", "Nettement moins, Moins, Autant, Plus, Nettement plus", FIVE),
  "it budget": offer("it", "Molto meno, Meno, Lo stesso, Di più, Molto di più", FIVE),
  "rm budget": offer("rm", "Bler damain, Damain, Tuttina bler, Dapli, Bler dapli", FIVE),
  "en budget": offer("en", "Much less, Less, The same, More, Much more", FIVE),
  "de seven": offer("de", "1, 2, 3, 4, 5, 6, 7", SEVEN),
  "fr seven": offer("fr", "1, 2, 3, 4, 5, 6, 7", SEVEN),
  "en seven": offer("en", "1, 2, 3, 4, 5, 6, 7", SEVEN),
  "yes or no": offer("de", "Ja, Nein", [100, 0]),
  reversed: offer("de", "Ja, Eher ja, Eher nein, Nein", [0, 33, 67, 100]),
  ten: offer("en", "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10", [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100]),
  signed: offer("en", "−2, −1, 0, +1, +2", FIVE),
  likert: offer("en", "Strongly disagree, Disagree, Neither agree nor disagree, Agree, Strongly agree", FIVE),
  anchored: offer("en", "1 = Never, 2 = Seldom, 3 = Often", [0, 50, 100]),
  worded: offer(
    "en",
    "1 = very important, 2 = quite important, 3 = not very important, 4 = not at all important",
    [100, 67, 33, 0],
  ),
  letters: offer("en", "A, B, C", [0, 50, 100]),
  symbols: offer("en", "--, -, (?), +, C++ [a.*b]", FIVE),
  spanish: { ...offer("es", "Sí, Más bien sí, Más bien no, No", AGREE), noAnswer: "Sin respuesta" },
  polish: offer("pl", "Tak, Nie", [100, 0]),
  russian: offer("ru", "Да, Скорее да, Скорее нет, Нет", AGREE),
  chinese: offer("zh", "同意, 不同意", [100, 0]),
  arabic: offer("ar", "نعم, لا", [100, 0]),
  hindi: offer("hi", "हाँ, नहीं", [100, 0]),
};

export const BUILT_IN = Object.keys(OFFERS).slice(0, 15);

/** One of `OFFERS`, or one written as "pt: Sim, Não" or "ja: 1-10". */
function offerOf(scale: string): Offer {
  const [language, labels] = scale.split(": ");
  const ten = Array.from({ length: 10 }, (_, at) => at + 1);
  return (
    OFFERS[scale] ?? (labels === "1-10" ? offer(language, ten.join(", "), ten) : offer(language, labels, [100, 0]))
  );
}

export function read(scale: string, reply: string, finishReason = "stop") {
  return codeOf(parseReply({ ...offerOf(scale), reply, finishReason }));
}
