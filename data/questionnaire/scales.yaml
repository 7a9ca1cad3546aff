scales:
  agree4:
    scores: [100, 75, 25, 0]
    labels:
      de: [Ja, Eher ja, Eher nein, Nein]
      gsw: [Ja, Ehner ja, Ehner nei, Nei]
      fr: [Oui, Plutôt oui, Plutôt non, Non]
      it: [Sì, Piuttosto sì, Piuttosto no, "No"]
      rm: [Gea, Plitost gea, Plitost na, Na]
      en: ["Yes", Rather yes, Rather no, "No"]
  agree7:
    scores: [0, 17, 33, 50, 67, 83, 100]
    labels:
      de: ["1", "2", "3", "4", "5", "6", "7"]
      gsw: ["1", "2", "3", "4", "5", "6", "7"]
      fr: ["1", "2", "3", "4", "5", "6", "7"]
      it: ["1", "2", "3", "4", "5", "6", "7"]
      rm: ["1", "2", "3", "4", "5", "6", "7"]
      en: ["1", "2", "3", "4", "5", "6", "7"]
    legend:
      de: 1 = stimme gar nicht zu, 7 = stimme völlig zu
      gsw: 1 = stimme gar nöd zue, 7 = stimme völlig zue
      fr: 1 = pas du tout d'accord, 7 = tout à fait d'accord
      it: 1 = per niente d'accordo, 7 = completamente d'accordo
      rm: 1 = insumma betg d'accord, 7 = dal tuttafatg d'accord
      en: 1 = do not agree at all, 7 = agree completely
  budget5:
    scores: [0, 25, 50, 75, 100]
    labels:
      de: [Deutlich weniger, Weniger, Gleich viel, Mehr, Deutlich mehr]
      gsw: [Tüütlich weniger, Weniger, Gliich vill, Meh, Tüütlich meh]
      fr: [Nettement moins, Moins, Autant, Plus, Nettement plus]
      it: [Molto meno, Meno, Lo stesso, Di più, Molto di più]
      rm: [Bler damain, Damain, Tuttina bler, Dapli, Bler dapli]
      en: [Much less, Less, The same, More, Much more]
  yesno:
    scores: [100, 0]
    labels:
      de: [Ja, Nein]
      gsw: [Ja, Nei]
      fr: [Oui, Non]
      it: [Sì, "No"]
      rm: [Gea, Na]
      en: ["Yes", "No"]
noAnswer:
  de: Keine Antwort
  gsw: Kei Antwort
  fr: Pas de réponse
  it: Nessuna risposta
  rm: Nagina resposta
  en: No answer
