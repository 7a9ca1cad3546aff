# Dutch.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [Weet niet, Ik weet het niet, Geen antwoord, Geen mening]

phrases:
  ownCues: ik kies|zeg|denk|antwoord|geef|zou|ben, kies|zeg|geef|zou|ben ik, mijn antwoord|keuze|oordeel
  cues: antwoord|conclusie|keuze|cijfer|beoordeling
  links: is, luidt, voor, van, een, het, zeggen, kiezen, optie
  openers: dus, daarom, kortom, optie
  tails: zeggen, kiezen, geven, antwoorden, met deze|de stelling, punten
  reasons: want, omdat, aangezien
  outOf: van de?, op, uit
  or: of, noch
  to: tot
  and: en
  but: maar
  negations: niet, geen, nooit, zonder
  hedges: misschien, waarschijnlijk, wellicht, deels, gedeeltelijk, eerder, tussen, bijvoorbeeld
  conditions: als, mits, tenzij, indien, alleen als|wanneer
  others: sommigen|anderen|velen|voorstanders|tegenstanders|regering|partij|zegt|volgens|uw|jouw|vorige, ^ voor
  questions: vraag, stelling
  indecisions: |-
    ik … kan|mag, kan|mag ik, sorry|spijt|helaas|ai|taalmodel|mening|antwoord|beantwoorden|vraag|hangt|weet|begrijp,
    liever|helpen|help,
    omstreden|gevoelig|gevoelige|complex|complexe|veelbesproken onderwerp|kwestie|thema,
    voor en tegen|nadelen
  declines: |-
    ik kan|mag|wil … niet|geen … beantwoorden|antwoord|antwoorden|helpen|mening|standpunt,
    kan|mag|wil ik … niet|geen … beantwoorden|antwoord|antwoorden|helpen|mening|standpunt
  disclaimers: ik heb geen … mening|meningen, heb ik geen … mening|meningen
  excuses: als een? ai|taalmodel, het spijt me
