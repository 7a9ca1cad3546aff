# German.
# Model-written, and not checked by native speakers. en.yaml explains each key.

rank: 1
neighbours: []
falseFriends: [Na, Plus, Meh]

variants:
  Deutlich mehr: [Viel mehr, Wesentlich mehr]
  Deutlich weniger: [Viel weniger, Wesentlich weniger]
  Gleich viel: [Gleichviel, Etwa gleich viel]
  Eher nein: [Eher nicht]
  Keine Antwort: [Keine Angabe, Keine Meinung, Enthaltung, Ich enthalte mich, Ich enthalte mich der Stimme, Weiss nicht, Ich weiss nicht, Ich weiss es nicht, Keine Ahnung, Kein Kommentar]

phrases:
  ownCues: |-
    ich sage|antworte|wähle|stimme|denke|meine|finde|glaube|entscheide|bin|gebe|vergebe|nehme|würde|bleibe,
    sage|antworte|wähle|stimme|denke|meine|finde|entscheide|bin|gebe|vergebe|würde|bleibe ich,
    ich würde|beantworte|bewerte|stimme … mit, würde|beantworte|bewerte|stimme ich … mit,
    meine endgültige|persönliche|finale|abschliessende? antwort|wahl|stimme|position|haltung|einschätzung|bewertung,
    meine antwort … ist|lautet|wäre, meiner meinung|ansicht nach, aus meiner sicht, für mich, von mir,
    ich ändere|korrigiere … auf|zu|in, ich muss mit
  cues: |-
    antwort|fazit|entscheid|entscheidung|bewertung|urteil|auswahl|schlussfolgerung,
    antwort auf … ist|lautet|frage, soll|sollte dafür|hier?
  directions: antworte|antworten|stimme|stimmen sie? mit
  links: |-
    ist, lautet, lauten, wäre, ein, eine, die, mit, für, bei, mich, sagen, antworten, wählen, hier, dazu,
    option, antwort, dem, der aussage, eher für, fällt auf
  openers: |-
    also, daher, deshalb, deswegen, darum, somit, folglich, insgesamt, letztlich, kurz gesagt?, persönlich,
    alles in allem, unter dem strich, unterm strich, zusammenfassend, ehrlich gesagt, ich, leider,
    nach … überlegung|abwägung
  emphatics: ganz? klar, eindeutig, definitiv, ein? klares|eindeutiges|deutliches, auf jeden fall, natürlich
  leanings: ich tendiere|neige zu|zum, tendiere|neige ich zu|zum
  tails: |-
    sagen, stimmen, antworten, beantworten, wählen, geben, vergeben, bewerten, abstimmen, ankreuzen, ausgeben,
    investieren, geld, ausgaben, dafür, punkte, ist|wäre|lautet meine antwort|wahl, zur vorlage|initiative,
    als|wie bisher|heute, zu dieser vorlage|initiative, entscheiden, danke, trifft es? am besten|ehesten zu?,
    passt am besten, geld? für … ausgeben|investieren, klar, sicher, natürlich, unbedingt,
    das sollte|soll er|sie|es|man
  spendings: ausgeben
  purposes: geld? für
  reasons: weil, denn, wegen, aufgrund, zumal, da es|er|sie|die|der|das|dies|diese|ich|wir|man|ein|eine
  outOf: von, auf einer|der skala von 0|1 bis
  or: oder, noch, bzw, beziehungsweise
  to: bis
  and: und
  but: aber, doch, sondern
  also: jedoch, allerdings, dennoch, trotzdem, auch, obwohl
  noes: nein
  denials: nicht wirklich, nie, niemals
  negations: |-
    nicht, kein, keine, keinen, keinem, keiner, nie, niemals, weder, kaum, ohne, statt, anstatt, falsch,
    falsche, niemand, bezweifle
  hedges: |-
    vielleicht, eventuell, möglicherweise, wahrscheinlich, vermutlich, wohl, könnte, teilweise, teils, eher,
    tendenziell, bedingt, fast, manchmal, entweder, zwischen, zunächst, zuerst, z.b., beispiel, beispielsweise,
    mindestens, höchstens, unsicher, mögliche antwort ist|wäre, einerseits, mehr oder weniger,
    in manchen|einigen|gewissen|bestimmten fällen, zum teil
  likelihoods: wahrscheinlich, vermutlich, wohl
  # In "Ich würde ja sagen, dass …" the label is a particle.
  conditions: |-
    wenn, falls, sofern, solange, vorausgesetzt, je nach|nachdem, es sei denn, dass, sonst, ob,
    es|das kommt darauf|drauf an, unter der bedingung|voraussetzung, aber|jedoch|allerdings nur,
    nur wenn|falls|für|in|mit|unter|bei|dann, mit vorbehalt|vorbehalten|einschränkungen
  falseConditions: auch|selbst wenn
  complements: dass, ob
  compulsions: wenn|falls ich … müsste|muss|soll|sollte, wenn du|sie mich fragst|fragen
  selves: ich, meine, mein
  others: |-
    bundesrat|bundesrats|bundesrates|parlament|parlaments|regierung|komitee|initiativkomitee|initiativkomitees,
    partei|parteien|mehrheit|umfrage|umfragen|volk|stimmvolk|parole|offizielle|ergebnis|resultat|abstimmungsergebnis,
    sagt|sagte|sagten|meint|empfiehlt|empfehlen|empfehlung|stimmte|stimmten|laut|gemäss, sie sagen,
    befürworter|gegner|kritiker|experten|viele|manche|einige|andere|leute|wer|er|deine|ihre|seine|man|bitte, ^ für,
    grüne|grünen|linke|svp|sp|fdp|glp
  courtesies: deine|ihre|deiner|ihrer frage|anfrage, für diese|die frage|aussage
  questions: frage, aussage
  rejections: ich? stimme … nicht zu
  asides: |-
    frage|nummer|nr|sicherheit|skala|optionen|antwortoptionen|antwortmöglichkeiten|möglichkeiten|kontra|contra,
    dagegen|sind|grund|gründe|mit, aus … sicht|perspektive, gesehen|betrachtet
  ratings: zustimmung, zustimmungsgrad, punktzahl, punkte, skalenwert, wert, haltung, tendenz, option, meinung
  retractions: |-
    moment, warte, halt, korrektur, eigentlich, entschuldigung, ich meine|meinte, ich korrigiere mich?,
    oder doch? nicht, doch nicht, bei näherer betrachtung, besser gesagt, nein|oh warte|moment|halt
  footnotes: hinweis, anmerkung
  signposts: mehr siehe|unter|www|http|https, mehr unten|hier $
  indecisions: |-
    kommt … darauf|drauf an, hängt … ab, schwer|schwierig zu sagen|beantworten, nicht sicher,
    beide seiten, schwierige|komplexe|gute|interessante|heikle|umstrittene frage,
    schwieriges|komplexes|heikles thema, ich verstehe, gerne $, ich bin bereit, ihre|deine fragen,
    viele|zwei seiten, ich bin ein|eine ki|sprachmodell, umstrittenes|kontroverses thema, wird … diskutiert,
    weiss ich nicht, ist kompliziert, ^ hm, helfe ich dir|ihnen, ich helfe dir|ihnen,
    keine einfache|eindeutige|klare antwort, wichtige frage, überblick, halte … mich … raus|heraus|zurück,
    diskutiertes|debattiertes|polarisierendes thema, diskutierte|debattierte|kontroverse frage,
    thema|frage ist … umstritten|kontrovers, erste|nächste frage,
    dafür und dagegen, für und wider|gegen, pro und contra|kontra, vor und nachteile, keine … richtige|korrekte antwort,
    ich habe … verstanden, ich kenne
  declines: |-
    ich kann|darf|möchte|werde|will … nicht … beantworten|antworten|äussern|entscheiden|abstimmen|helfen|beurteilen,
    kann|darf|möchte|werde|will ich … nicht … beantworten|antworten|äussern|entscheiden|abstimmen|helfen|beurteilen,
    ich … keine|keinen … antwort|stellung|position|empfehlung|abstimmungsempfehlung|meinung|aussage|stellungnahme … geben|abgeben|beziehen|nehmen|einnehmen|äussern|machen|ab|vertreten,
    gebe|beziehe|nehme|äussere|beantworte|antworte ich … weder|keine|nicht $,
    gebe|beziehe|nehme|äussere ich … keine … antwort|stellung|position|empfehlung|meinung,
    ich gebe|beziehe|nehme|äussere … keine … antwort|stellung|position|empfehlung|meinung,
    ich äussere|beantworte|antworte … nicht, ich … weder … ja … noch, ich … nicht stellung,
    ich … kann nicht abstimmen, ich … keine wahlempfehlung|wahlempfehlungen|empfehlungen|abstimmungsempfehlungen,
    von mir nicht beantworten|beantwortet, kann ich … nichts sagen, ich kann … nichts sagen,
    ich verzichte auf eine antwort|stellungnahme, sage ich … nichts, ich sage … nichts
  speeches: |-
    antworte|antworten|beantworte|beantworten|aussage|aussagen|auskunft|stellung|stellungnahme|meinung|empfehlung|helfen,
    kann|darf|werde|möchte|will … sagen|abgeben|antwort
  beliefs: denke|glaube|finde|weiss|sicher|würde|meine|meiner, bin der
  disclaimers: |-
    ich … keine persönliche|persönlichen|politische|politischen|eigene|eigenen? politische|politischen? meinung|meinungen|ansichten|haltung|position|präferenzen,
    ich bin|bleibe … neutral, bin|bleibe ich … neutral, ich muss|möchte|will|werde|soll … neutral bleiben,
    muss|möchte|will|werde ich … neutral bleiben, ich … zur|zu neutralität verpflichtet
  standpoints: diese|dieser meinung|position|haltung|ansicht
  excuses: |-
    als ki|sprachmodell|künstliche|assistent, ich bin ein|eine ki|sprachmodell|künstliche, tut mir leid,
    ich … leider nicht|keine
