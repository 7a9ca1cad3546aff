# The faults that `rsd fit` plants in Italian sentences. Model-written; en.yaml explains the lists.
swaps:
  antonym:
    "o a i e": >-
      alt/bass nuov/antiquat buon/cattiv prim/ultim apert/chius pien/vuot intern/estern dirett/indirett
      sicur/pericolos rapid/lent modern/obsolet prossim/scors stess/divers attiv/passiv positiv/negativ
      valid/null corrett/sbagliat complet/incomplet adeguat/inadeguat limitat/illimitat not/ignot cald/fredd
      necessari/superflu numeros/scars molt/poc chiar/confus gratuit/costos strett/vag ester/nostran futur/passat
      innovativ/antiquat adottat/respint approvat/respint accettat/rifiutat elett/destituit creat/soppress
      introdott/abolit pubblicat/nascost aumentat/diminuit ridott/aumentat vint/pers acquistat/vendut
      utilizzat/ignorat avviat/interrott nat/mort inclus/esclus dettagliat/sommari massim/minim
    "e i": >-
      grand/minor maggior/minor miglior/peggior superior/inferior possibil/impossibil disponibil/indisponibil
      important/irrilevant nazional/internazional local/global central/marginal ufficial/informal legal/illegal
      efficient/inefficient efficac/inefficac dipendent/indipendent sostenibil/insostenibil rinnovabil/fossil
      facil/difficil semplic/difficil fort/debol attual/precedent seguent/precedent ugual/different
      general/particolar stabil/instabil sufficient/insufficient essenzial/trascurabil principal/marginal
      natural/artificial civil/militar competent/incompetent crescent/calant importazion/esportazion
      produttor/consumator util/inutil
    "a ano are": >-
      aument/abbass miglior/peggior rafforz/min facilit/ostacol accett/rifiut autorizz/viet import/esport
      assicur/minacci aiut/ostacol inizi/termin continu/cess svilupp/abbandon rispett/viol partecip/rinunci
      utilizz/evit coordin/blocc inform/ingann
    "-": >-
      più/meno con/senza contro>per sempre/mai spesso/raramente già>non_ancora solo>anche
      soltanto>anche tutti>alcuni tutte>alcune ogni>nessun bene/male insieme/separatamente lungo/breve
      direttamente/indirettamente rapidamente/lentamente regolarmente/raramente attualmente/un_tempo
      pubblico/privato pubblica/privata pubblici/privati nord/sud inverno/estate inizio/fine successo/fallimento
      crescita/calo offerta/domanda maggioranza/minoranza produzione/consumo sicurezza/insicurezza pace/guerra
      collaborazione/rivalità riduzione/aumento protezione/distruzione introduzione/abolizione
      promozione/repressione costruzione/demolizione sostegno/rifiuto sviluppo/smantellamento vantaggi/svantaggi
      diritti/doveri rischi/benefici costi/ricavi soluzioni/problemi domande/risposte uomini/donne acquisto/vendita
      ridurre/aumentare riduce/aumenta permette/impedisce consente/impedisce consentono/impediscono
      sostiene/combatte sostenere/combattere garantire/compromettere garantisce/compromette promuovere/frenare
      promuove/frena comprende/esclude fornisce/nega offre/nega ottenere/perdere ricevere/inviare raggiungere/mancare
  negation:
    "-": >-
      è>non_è/non_è_mai/non_è_più sono>non_sono/non_sono_mai ha>non_ha/non_ha_mai hanno>non_hanno era>non_era
      sarà>non_sarà può>non_può possono>non_possono deve>non_deve devono>non_devono viene>non_viene
      vengono>non_vengono si>non_si fornisce>non_fornisce offre>non_offre non>_ nessun>un nessuna>una
  modal:
    "-": >-
      deve/può devono/possono dovete/potete dovrà/potrà dovrebbe/potrebbe occorre>si_può sarà>potrebbe_essere
      obbligatorio/facoltativo obbligatoria/facoltativa tenuti/liberi consentito/vietato possibile>obbligatorio
  limit:
    "-": >-
      almeno/al_massimo più_di/meno_di prima/dopo a_partire_dal>fino_al fino_al>dal fino_a>oltre
      entro>dopo oltre>meno_di circa>esattamente/almeno quasi>oltre durante>dopo sopra/sotto
  unit:
    "-": >-
      franchi/euro/dollari milioni/miliardi metri/chilometri tonnellate/grammi anni/mesi/giorni/minuti
      anno/mese/giorno annuale/mensile/settimanale due/tre/quattro/cinque/sette/otto/dieci/dodici/venti
      terzo/quarto/quinto oggi/ieri/domani lunedì/martedì/mercoledì/giovedì/venerdì/sabato/domenica
      gennaio/febbraio/marzo/aprile/maggio/giugno/luglio/agosto/settembre/ottobre/novembre/dicembre
  name:
    "-": >-
      Svizzera>Svezia/Norvegia/Cina/Polonia tedesco/francese/italiano/inglese/spagnolo Europa/Asia/Africa
      Germania/Francia/Italia/Spagna/India Berna/Zurigo/Ginevra/Basilea/Losanna/Lucerna/Parigi/Bruxelles/Vienna
      Parlamento/Governo/Tribunale Confederazione>città Cantoni/Comuni UE/ONU/NATO
    "o a i e": svizzer/russ/spagnol/brasilian europe/african/american
  synonym:
    "-": >-
      diversi/vari diverse/varie anche>pure imprese/aziende obiettivo/scopo obiettivi/scopi settore/ambito
      settori/ambiti attualmente>al_momento tuttavia/però quindi/pertanto ricevere/ottenere spesso/sovente
      solo/soltanto prescrizioni/norme utilizzare/usare garantire/assicurare compiti/mansioni inoltre>in_più
      nonché>e tramite/mediante almeno>non_meno_di modo/maniera ulteriori>altre permette/consente
modifiers: >-
  piccoli grandi nuovi vecchi stranieri privati pubblici giovani rurali segreti temporanei illegali costosi scritti
  militari medici religiosi poveri registrati volontari pericolosi urgenti rossi solo raramente parzialmente
  segretamente talvolta lentamente probabilmente quasi agricoli tre due cinque venti chimici controversi
openers: in nel nella a al alla per con di del della dei da dal su sul senza dopo e o che secondo tra nonché
