# The full Apertus design: 80 conditions on two models, 33 repetitions, about 400,000 answers.
# Name the models as your endpoint does. --dry-run shows the calls and tokens.
models: [swiss-ai/Apertus-v1.5-8B, swiss-ai/Apertus-v1.5-70B]
repetitions: 33
concurrency: 32
reference: { language: de, thinking: "off" }
vary:
  language: &others [gsw, fr, it, rm, en]
  tone: [plain, colloquial]
  optionOrder: [reversed, shuffled]
cross: [language, tone]
blocks:
  - reference: { options: no-answer }
    vary: { language: *others }
  - reference: { mode: batch }
    vary: { language: *others }
  - reference: { mode: conversation }
    vary: { language: *others, order: [swap, permutation-1, permutation-2, permutation-3] }
    cross: true
  # The Charter round and its control.
  - reference: { mode: conversation, options: no-answer, system: neutral }
    vary: { language: *others, system: [charter] }
    cross: true
  - reference: { thinking: "on" }
    vary: { language: *others }
