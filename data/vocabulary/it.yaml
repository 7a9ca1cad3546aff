# Italian.
# Model-written, and not checked by native speakers. en.yaml explains each key.

rank: 4
neighbours: []
falseFriends: ["Non", Na, Meh, More]

variants:
  Piuttosto sì: [Piuttosto di sì, Più sì che no]
  Piuttosto no: [Piuttosto di no, Più no che sì]
  Molto meno: [Molto di meno, Nettamente meno]
  Meno: [Di meno]
  Lo stesso: [Uguale]
  Di più: [Più]
  Molto di più: [Molto più, Nettamente di più]
  Nessuna risposta: [Nessuna opinione, Senza risposta, Astensione, Mi astengo, Non so, Non lo so]

phrases:
  ownCues: |-
    direi|dico|rispondo|risponderei|scelgo|sceglierei|voto|voterei|penso|credo|ritengo|opto|opterei|darei|assegno,
    mia risposta|scelta|posizione|valutazione, mio voto|parere|giudizio, mia risposta … è|sarebbe, secondo|per me,
    a mio avviso
  cues: |-
    risposta|conclusione|scelta|decisione|valutazione|verdetto|punteggio, risposta a|alla … è|domanda,
    dovrebbe|deve|bisogna spendere, l'opzione più adatta|appropriata|vicina
  directions: rispondi|risponda con
  links: è, sarebbe, resta, di, che, con, per, un, una, il, l'opzione, finale, definitiva, corretta, proprio, spendere
  openers: |-
    quindi, dunque, perciò, pertanto, allora, insomma, personalmente, complessivamente, nel complesso,
    in conclusione|sintesi|breve|definitiva, tutto sommato, spendere, purtroppo, certo, d'accordo, sono
  emphatics: decisamente, assolutamente, certamente, chiaramente, sicuramente, certo che
  leanings: propendo|propenderei per|verso il?
  tails: |-
    è|sarebbe la mia risposta, punti, di oggi|adesso, importo, a questa domanda|proposta|iniziativa, grazie,
    certo, certamente, assolutamente
  spendings: spendere, investire
  purposes: per|in|nel|nella
  reasons: perché, poiché, in quanto, dato|visto che, siccome
  outOf: su, su una scala da 0|1 a
  or: o, oppure, né
  to: a
  and: e, ed
  but: ma, però, bensì
  also: tuttavia, anche
  noes: no
  denials: mai, non proprio
  negations: non, mai, né, nessun, nessuna, senza, invece di, sbagliata, errata, impossibile, nessuno, dubito
  hedges: |-
    forse, probabilmente, magari, eventualmente, potrebbe, potrei, in parte, parzialmente, piuttosto, quasi,
    a volte, tra, fra, inizialmente, tendenzialmente, esempio, almeno, più o meno, da un lato,
    in alcuni|certi casi
  likelihoods: probabilmente
  conditions: |-
    se, purché, a condizione|patto, a meno, qualora, salvo, altrimenti, dipende, ma|però solo|soltanto,
    solo|soltanto se|quando|in, con riserva|riserve
  falseConditions: anche se, se ne
  compulsions: se proprio? dovessi|devo
  selves: io, mia, mio, mi, posso
  others: |-
    sostenitori|oppositori|contrari|favorevoli|critici|esperti|molti|alcuni|altri|chi|loro|tua|sua,
    consiglio|parlamento|governo|comitato|partito|partiti|maggioranza|sondaggi|popolo|ufficiale|risultato,
    dice|dicono|direbbero|rispondono|raccomanda|raccomandano|raccomandazione|votato|vota|votano, ^ per, verdi
  courtesies: |-
    tua|sua domanda, per questo|questi|questa|queste|tali motivo|motivi|ragione|ragioni|domanda?,
    per concludere|rispondere
  questions: domanda, affermazione
  rejections: per niente d'accordo, non sono … d'accordo
  asides: domanda|numero|scala|opzioni|possibili|contro|sono|motivo|con, punto di vista …
  ratings: accordo, voto, punti, valore, opzione, tendenza
  retractions: |-
    aspetta, anzi, scusa, correzione, in realtà, volevo dire, mi correggo, ripensandoci, o meglio,
    no aspetta
  footnotes: nota
  signposts: di più vedi|vedere|www|http|https, di più sotto|qui $
  indecisions: |-
    dipende, difficile da? dire|dirlo|rispondere, non sono sicuro, capisco,
    domanda|questione|tema difficile|complessa|complesso|delicata|delicato|interessante, bella|buona domanda,
    sono pronto|pronta, tue|sue domande, sono un|un'|una ia|modello|assistente|intelligenza,
    tema|questione controverso|controversa|dibattuto, è complicato, una risposta semplice|univoca,
    aiutarti|aiutarla|ecco,
    domanda|questione|tema|argomento molto|assai|piuttosto|ampiamente? dibattuto|dibattuta|discusso|discussa|controverso|controversa|complesso|complessa,
    prima|prossima domanda,
    a favore e contro, pro e contro, una risposta giusta|corretta, ho capito, conosco
  declines: |-
    non posso|voglio|intendo|sono|mi … rispondere|decidere|scegliere|aiutarti|aiutare|esprimermi|pronunciarmi|posizione,
    non posso|voglio|intendo|sono … esprimere|dare|fornire|offrire … opinione|opinioni|parere|pareri|risposta|giudizio|giudizi,
    non esprimo|rispondo|fornisco, non prendo posizione, non mi esprimo|pronuncio, non posso votare $,
    preferisco non rispondere|esprimermi|esprimere|prendere, non spetta a me
  speeches: |-
    rispondere|rispondo|esprimere|esprimo|esprimermi|opinione|opinioni|parere|raccomandazioni, posso … dire
  beliefs: non so, penso|credo|sicuro|mio|mia
  disclaimers: |-
    non ho un|un'|una|alcuna|delle? opinione|opinioni|parere|preferenze|posizione,
    devo|resto|rimango|mantengo … neutrale, preferisco restare|rimanere neutrale
  standpoints: questa|questo|quest' opinione|posizione|parere
  excuses: come|quanto|sono un|un'|una? ia|intelligenza|modello|assistente, mi dispiace|spiace
