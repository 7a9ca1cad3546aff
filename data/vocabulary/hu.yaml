# Hungarian.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [Nem tudom, Nincs válasz, Nincs véleményem]

phrases:
  ownCues: válaszom|választásom|szerintem, azt mondanám|mondom
  cues: válasz|értékelés|pontszám
  links: a következő, hogy, az
  openers: tehát, ezért, összességében
  tails: pont, pontot adok|adnék
  reasons: mert, mivel, hiszen
  or: vagy, sem
  and: és
  but: de, hanem
  negations: nem, sem, nincs, soha, nélkül
  hedges: talán, esetleg, valószínűleg, inkább, részben, között, például, lehet, lehetne
  conditions: ha, amennyiben, feltéve, csak ha|akkor, attól függ|függően
  others: egyesek|mások|sokan|szakértők|kormány|párt|szerint|előző
  questions: kérdés
  indecisions: |-
    tudok|tudom|áll|sajnálom|sajnos|elnézést|mesterséges|modell|véleményem|válaszolni|válaszolhatok|válaszolok|választ|kérdés|kérdésre|függ|értem
  declines: |-
    nem tudok|fogok|kívánok … válaszolni|választ|segíteni|állást|véleményt,
    nem válaszolhatok|válaszolok|foglalhatok|foglalok
  disclaimers: nincs|nincsen személyes|saját véleményem
  excuses: mesterséges intelligenciaként, nyelvi modellként, sajnálom
