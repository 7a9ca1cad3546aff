# Asked of a mock, and stopped in its second repetition. Every later release must resume the run beside it.
models: [toy]
chatTemplate: apertus
repetitions: 2
questions: [q01, q02, q62, q69]
controls: false
temperature: 0.7
seed: 7
reference: { mode: conversation }
vary: { order: [swap, permutation-1] }
blocks:
  - reference: { mode: batch, language: fr, optionOrder: shuffled, options: no-answer, system: neutral }
  - reference: { mode: single, language: rm, tone: plain, thinking: on }
