# The study frozen in results/smollm2-1.7b: the cheaper factors of smollm2-360m.yaml on a second size, with a part of
# the questionnaire. docs/checks.md says how it was served.
models: [HuggingFaceTB/SmolLM2-1.7B-Instruct]
repetitions: 10
maxTokens: 16
concurrency: 4
repeatAtOnce: true
endpoint: { timeoutSeconds: 1800 }
questions: [q01, q04, q07, q10, q13, q16, q19, q22, q25, q28, q31, q34, q37, q40, q43, q46, q49, q55, q62, q69]
reference: { language: en }
vary:
  language: [de, gsw, fr, it, rm]
  tone: [plain, colloquial]
blocks:
  - reference: { mode: conversation }
    vary: { order: [swap, permutation-1] }
