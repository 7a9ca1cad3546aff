# French.
# Model-written, and not checked by native speakers. en.yaml explains each key.

rank: 3
neighbours: []
falseFriends: ["Si", Na, Meh]

variants:
  Plutôt non: [Plutôt pas]
  Nettement plus: [Beaucoup plus]
  Nettement moins: [Beaucoup moins]
  Plus: [Davantage]
  Pas de réponse: [Aucune réponse, Sans réponse, Sans avis, Sans opinion, Pas d'avis, Abstention, Je m'abstiens, Je ne sais pas]

phrases:
  ownCues: |-
    je dirais|dis|réponds|répondrais|choisis|choisirais|vote|voterais|pense|crois|donne|donnerais|mets|mettrais,
    j'opte|j'opterais|j'attribue|j'estime, je vais dire|répondre|voter|choisir, je me prononce|situe,
    ma réponse|position|note finale|définitive?, mon choix|vote|avis|verdict, ma réponse … est|serait, selon|pour moi
  cues: |-
    réponse|conclusion|choix|décision|évaluation, réponse à … est|question, c'est,
    faut|faudrait|doit|devrait dépenser, l'option|choix … appropriée|approprié|adaptée|adapté|proche|pertinente
  directions: répondez|réponds par
  links: |-
    est, serait, sera, reste, que, qu', par, pour, un, une, le, la note de?, l'option, finale, suivante,
    c'est, ici, dépenser
  openers: |-
    donc, alors, ainsi, bref, globalement, finalement, personnellement, eh bien, en conclusion|résumé|somme,
    au final, dépenser, malheureusement, d'accord, je ne? suis
  emphatics: clairement, absolument, certainement, bien sûr que?, sans hésiter|hésitation
  leanings: je penche|pencherais pour|vers
  tails: |-
    est|serait ma réponse, de dépenses, d'argent, points, qu'aujourd'hui, qu'actuellement,
    à cette|ce question|proposition|initiative|projet, merci, bien sûr, absolument, je le pense|crois
  spendings: dépenser, investir
  purposes: d'argent? pour|dans|en
  reasons: car, parce, puisque, en raison, vu, étant donné
  outOf: sur, sur une échelle de 0|1 à
  or: ou, ni, voire
  to: à
  and: et
  but: mais
  also: cependant, toutefois, pourtant, néanmoins, aussi
  noes: non
  denials: pas vraiment, jamais
  negations: ne, n', pas, jamais, ni, aucun, aucune, sans, au lieu, mauvaise, fausse, impossible, je doute
  hedges: |-
    peut-être, probablement, éventuellement, sans doute, pourrait, pourrais, en partie, partiellement,
    plutôt, presque, parfois, soit, entre, d'abord, tenté, exemple, au moins, plus ou moins, d'un côté,
    dans certains cas, dans une certaine mesure
  likelihoods: probablement
  conditions: |-
    si, s'il, s'ils, à condition, pourvu, à moins, sauf, tant que, sous réserve, sinon,
    cela|ça|tout dépend, mais seulement|uniquement, seulement|uniquement si|dans|lorsque, avec des? réserves
  falseConditions: même si|s'il|s'ils
  compulsions: si je devais|dois, s'il faut|fallait
  selves: je, j', mon
  others: |-
    partisans|opposants|adversaires|certains|beaucoup|autres|ceux|gens|ils|elles|vous|votre|leur|sa,
    conseil|parlement|gouvernement|comité|parti|partis|majorité|sondage|sondages|peuple|officielle|résultat,
    dit|disent|diraient|répondent|recommande|recommandent|recommandation|voté|votent, ^ pour, verts|udc|plr
  courtesies: votre question, pour cette|ces|toutes … raison|raisons|question, pour conclure|résumer|répondre
  questions: question, affirmation
  rejections: je? ne? suis? pas du? tout? d'accord
  asides: |-
    numéro|confiance|échelle|possibles|possibilités|contre|sont|raison|par, point de vue …, sur le plan …
  ratings: d'accord, valeur, option, tendance, avis
  retractions: |-
    attendez, attends, pardon, en fait, enfin, je veux|voulais dire, je me corrige, à la réflexion,
    ou pas, non attendez|attends
  footnotes: remarque, note
  signposts: plus voir|voyez|www|http|https, plus ci-dessous|ici $
  indecisions: |-
    cela|ça|tout dépend, difficile à|de dire|répondre, pas sûr, deux côtés, je comprends,
    question|sujet difficile|complexe|délicate|délicat|intéressante, bonne question, je suis prêt|prête,
    vos|tes questions, je suis un|une ia|modèle|assistant|intelligence,
    question|sujet controversé|controversée|débattu, c'est compliqué, pas de réponse simple|claire|unique,
    vous|te|t' aider, voici,
    question|sujet|thème très|fort|assez|vivement|largement|hautement? débattu|débattue|discuté|discutée|controversé|controversée|clivant|clivante|sensible|complexe,
    fait débat, première|prochaine question, question suivante,
    pour et le? contre, pas de bonne réponse, question|sujet divise,
    j'ai bien? compris, je connais
  declines: |-
    je ne … peux|puis|souhaite|vais|saurais|veux|mesure … répondre|trancher|prononcer|choisir|décider|aider|position,
    je ne … peux|puis|souhaite|vais|saurais|veux|mesure … exprimer|donner|fournir|émettre|partager … opinion|opinions|avis|réponse|recommandation|consigne,
    je ne … prends|prendrai|donne|prononce|prononcerai|réponds|répondrai pas, je n'exprime pas, ne peux pas voter $,
    je préfère ne pas répondre|me|prendre|donner, je refuse de répondre|me|prendre,
    m'est … impossible|possible de répondre, ne m'appartient pas, je m'abstiens de prendre|répondre|donner
  speeches: répondre|réponds|prononcer|prononce|avis|opinion|opinions|recommandation, peux|puis … dire
  beliefs: pense|crois|sais|sûr, à mon avis
  disclaimers: |-
    je n'ai pas|aucune|aucun|ni d'|de? opinion|opinions|avis|préférence|préférences|position,
    je reste|demeure|suis neutre, je dois|vais|préfère|suis|me … rester neutre
  standpoints: cet|cette|ce avis|opinion|position
  excuses: |-
    en tant qu'|que ia|intelligence|assistant|modèle, je suis un|une ia|intelligence|modèle|assistant,
    désolé|désolée
