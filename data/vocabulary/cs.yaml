# Czech.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [Nevím, Bez odpovědi, Nemám názor]

phrases:
  ownCues: volím|vybírám|odpovídám|myslím|hodnotím, řekl|zvolil|vybral|dal bych, moje|má odpověď|volba, podle mě
  cues: odpověď|hodnocení|závěr|volba
  links: je, zní, že, si, možnost, hodnotu
  openers: tedy, takže, proto, možnost
  tails: s tímto výrokem|tvrzením, bodů
  reasons: protože, neboť, jelikož
  outOf: z, ze
  or: nebo, či, ani
  to: až, do
  but: ale, avšak
  negations: ne, není, nejsou, nejsem, nemám, ani, nikdy, nikoli, bez
  hedges: možná, asi, snad, spíše, pravděpodobně, částečně, mezi, například, mohla, mohl
  conditions: pokud, jestliže, když, jen|pouze pokud|když, záleží
  others: někteří|jiní|mnozí|odborníci|vláda|strana|říkají|předchozí, ^ pro
  questions: otázka
  indecisions: |-
    nemohu|nemůžu|nemám|nejsem|neodpovím|omlouvám|promiňte|bohužel|ai|inteligence|model|názor|odpovědět|odpověď|otázka|otázku|záleží|nevím|rozumím,
    raději|pomoci|pomohu
  declines: |-
    nemohu|nemůžu|nedokážu|nebudu … odpovědět|odpovídat|odpověď|pomoci|názor|stanovisko,
    odpovědět|odpovídat nemohu|nemůžu|nebudu
  disclaimers: nemám … názor|názory|preference
  excuses: jako ai|umělá|jazykový|asistent, je mi líto
