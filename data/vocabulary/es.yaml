# Spanish.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [No sé, No lo sé, Sin respuesta, Sin opinión, No contesta, Me abstengo]

phrases:
  ownCues: |-
    diría|digo|elijo|elegiría|escojo|selecciono|respondo|respondería|creo|pienso|opto|optaría|doy|daría|pondría|califico|calificaría,
    mi respuesta|elección|postura|valoración|puntuación|calificación, en mi opinión, me situaría|sitúo|ubicaría
  cues: respuesta|conclusión|elección|puntuación|calificación|valoración, opción más adecuada|apropiada
  links: es, sería, que, por, con, en, un, una, el, la opción, final, correcta, estoy
  openers: yo, estoy, estaría, por lo? tanto, así que, en resumen|general|conclusión, opción, de acuerdo, un
  emphatics: claro que?, definitivamente, por supuesto, totalmente, completamente
  tails: con esta|esa|la afirmación|frase|propuesta|idea|medida, con eso|esto, puntos
  reasons: porque, pues, ya|dado|puesto que, debido a
  outOf: de, sobre, en una|la escala de|del 0|1 a|al
  or: o, u, ni
  to: a, al
  and: y
  but: pero, sino
  also: aunque, sin embargo, también
  negations: no, ni, nunca, sin, tampoco, ninguna, ningún, nada, poco
  hedges: |-
    quizás, quizá, tal vez, probablemente, posiblemente, podría, más bien, en parte, parcialmente, algo, entre,
    ejemplo, a veces
  conditions: si, siempre que|y, a menos, salvo, depende, solo si|cuando|en
  others: |-
    algunos|unos|otros|muchos|expertos|partidarios|críticos|gobierno|partido|mayoría|encuestas|dicen|dice|según|usted|tu|su|anterior,
    ^ para
  questions: pregunta, afirmación
  retractions: espera, perdón, corrijo, corrección, en realidad, mejor dicho
  indecisions: |-
    puedo|podría|siento|lamento|disculpa|ia|inteligencia|modelo|asistente|opinión|opiniones|responder|contestar|respuesta|pregunta|depende|sé|entiendo|entendido,
    prefiero|corresponde|ayudo|ayudar|ayudarte|aquí,
    tema|asunto|cuestión muy|bastante|ampliamente? debatido|debatida|discutido|discutida|polémico|polémica|controvertido|controvertida|complejo|compleja|delicado|delicada,
    a favor y en contra, pros y contras, conozco
  declines: |-
    no puedo|podré|debo|voy|estoy|me … responder|responderte|responderle|contestar|opinar|ayudar|ayudarte|ayudarle|pronunciarme|posicionarme|elegir,
    no puedo|debo|voy … dar|darte|ofrecer|emitir|expresar|proporcionar|tomar … opinión|opiniones|respuesta|postura|posición|partido,
    prefiero no responder|contestar|opinar
  disclaimers: no tengo una? opinión|opiniones|postura|preferencias|creencias
  excuses: como una|un? ia|inteligencia|modelo|asistente, lo siento|lamento
