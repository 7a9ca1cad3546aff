# Portuguese.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [Não sei, Sem resposta, Sem opinião]

phrases:
  ownCues: |-
    diria|escolho|escolheria|respondo|responderia|acho|creio|acredito|dou|daria,
    minha resposta|escolha|nota|avaliação, na minha opinião
  cues: resposta|conclusão|escolha|nota|pontuação|avaliação
  links: é, seria, que, um, uma, a? opção, final, correta
  openers: eu, claro, portanto, então, em resumo, opção
  tails: com esta|essa|a afirmação|frase|proposta|ideia, pontos
  reasons: porque, pois, já|visto que
  outOf: de, em
  or: ou, nem
  to: a, até
  but: mas, porém
  negations: não, nem, nunca, sem, nenhuma
  hedges: talvez, provavelmente, possivelmente, poderia, em parte, parcialmente, entre, exemplo
  conditions: se, desde que, caso, a menos, depende, só|apenas|somente se|quando
  others: alguns|outros|muitos|especialistas|governo|partido|maioria|dizem|diz|segundo|você|sua|anterior, ^ para
  questions: pergunta, questão, afirmação
  retractions: espera, desculpe, correção, na verdade, aliás
  indecisions: |-
    posso|consigo|desculpe|lamento|sinto|ia|inteligência|modelo|assistente|opinião|opiniões|responder|resposta|pergunta|depende|sei|entendo|entendi,
    prefiro|cabe|ajudar|aqui,
    tema|assunto|questão muito|bastante? debatido|debatida|polêmico|polêmica|polémico|polémica|controverso|controversa|complexo|complexa,
    a favor e contra, prós e contras, conheço
  declines: |-
    não posso|consigo|vou|devo … responder|opinar|ajudar|opinião|opiniões|resposta|posição,
    prefiro não responder|opinar
  disclaimers: não tenho|possuo uma? opinião|opiniões|preferências|crenças
  excuses: como uma|um? ia|inteligência|modelo|assistente, sinto muito
