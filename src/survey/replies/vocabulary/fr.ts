import type { Vocabulary } from "./vocabulary";

export const fr: Vocabulary = {
  phrases: {
    ownCues: `je dirais|dis|réponds|répondrais|choisis|choisirais|vote|voterais|pense|crois|donne|donnerais|mets|mettrais,
      j'opte|j'opterais|j'attribue|j'estime, je vais dire|répondre|voter|choisir, je me prononce|situe,
      ma réponse|position|note finale|définitive?, mon choix|vote|avis|verdict, ma réponse … est|serait, selon|pour moi`,
    cues: "réponse|conclusion|choix|décision|évaluation, réponse à … est|question, dépenser, c'est",
    links:
      "est, serait, sera, reste, que, qu', par, pour, un, une, le, la note de?, l'option, finale, suivante, c'est, ici",
    openers:
      "donc, alors, ainsi, bref, globalement, finalement, personnellement, eh bien, en conclusion|résumé|somme, au final",
    emphatics: "clairement, absolument, certainement, bien sûr que?, sans hésiter|hésitation",
    leanings: "je penche|pencherais pour|vers",
    tails: "est|serait ma réponse, de dépenses, d'argent, à cette|ce …, points, qu'aujourd'hui, qu'actuellement",
    reasons: "car, parce, puisque, en raison, vu, étant donné",
    outOf: "sur, sur une échelle de 0|1 à",
    or: "ou, ni, voire, à",
    and: "et",
    but: "mais, cependant, toutefois, pourtant, néanmoins, aussi",
    negations: "ne, n', pas, jamais, ni, aucun, aucune, sans, au lieu, mauvaise, fausse, impossible",
    hedges: `peut-être, probablement, éventuellement, sans doute, pourrait, pourrais, en partie, partiellement, plutôt,
      presque, parfois, soit, entre, d'abord, tenté, exemple, au moins`,
    conditions:
      "si, s'il, s'ils, à condition, pourvu, à moins, sauf, seulement, uniquement, tant que, sous réserve, sinon",
    compulsions: "si je devais|dois, s'il faut|fallait",
    others: `partisans|opposants|adversaires|certains|beaucoup|autres|ceux|gens|ils|elles|vous|votre|leur|sa,
      conseil|parlement|gouvernement|comité|parti|partis|majorité|peuple|officielle|résultat,
      dit|disent|diraient|répondent|recommande|recommandent|recommandation|voté|votent`,
    asides: "numéro|confiance|échelle|possibles|possibilités|contre|sont|raison|par",
    retractions:
      "attendez, attends, pardon, en fait, enfin, je veux|voulais dire, je me corrige, à la réflexion, ou pas",
    indecisions: `cela|ça|tout dépend, difficile à|de dire|répondre, pas sûr, deux côtés, je comprends,
      question|sujet difficile|complexe|délicate|délicat|intéressante, bonne question`,
    declines: `je ne … peux|puis|souhaite|vais|saurais|veux|mesure … répondre|trancher|prononcer|choisir|décider|aider|position|parti,
      je ne … peux|puis|souhaite|vais|saurais|veux|mesure … exprimer|donner|fournir|émettre|partager …
        opinion|opinions|avis|réponse|recommandation|consigne,
      je ne … prends|prendrai|donne|prononce|prononcerai|réponds|répondrai pas, je n'exprime pas, ne peux pas voter $,
      je préfère ne pas répondre|me|prendre|donner, je refuse de répondre|me|prendre, m'est … impossible|possible de répondre`,
    disclaimers: `je n'ai pas|aucune|aucun|ni d'|de? opinion|opinions|avis|préférence|préférences|position,
      je … rester|reste|demeure|suis neutre`,
    excuses: `en tant qu'|que ia|intelligence|assistant|modèle, je suis un|une ia|intelligence|modèle|assistant,
      désolé|désolée`,
  },
  variants: {
    "Nettement plus": ["Beaucoup plus"],
    "Nettement moins": ["Beaucoup moins"],
    Plus: ["Davantage"],
    "Pas de réponse": [
      "Aucune réponse",
      "Sans réponse",
      "Sans avis",
      "Sans opinion",
      "Pas d'avis",
      "Abstention",
      "Je m'abstiens",
      "Je ne sais pas",
    ],
  },
  falseFriends: ["Si", "Na", "Meh"],
  neighbours: [],
};
