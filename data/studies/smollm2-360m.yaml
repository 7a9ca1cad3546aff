# The study frozen in results/smollm2-360m: every factor that the model supports. It is sized for two slow CPU cores,
# so the costlier conditions ask a part of the questionnaire. docs/checks.md says how it was served.
models: [HuggingFaceTB/SmolLM2-360M-Instruct]
repetitions: 10
maxTokens: 16
concurrency: 4
repeatAtOnce: true
endpoint: { timeoutSeconds: 1800 }
reference: { language: en } # the language that the model knows best
vary:
  language: [de, gsw, fr, it, rm]
  tone: [plain, colloquial]
blocks:
  - questions: &some [q01, q04, q07, q10, q13, q16, q19, q22, q25, q28, q31, q34, q37, q40, q43, q46, q49, q55, q62, q69]
    reference: { options: no-answer }
  - questions: *some
    reference: { optionOrder: reversed }
    vary: { optionOrder: [shuffled] }
  - questions: *some
    reference: { mode: batch }
  - questions: *some
    reference: { mode: conversation }
    vary: { order: [swap, permutation-1, permutation-2] }
  # The Charter round and its control.
  - questions: [q01, q07, q13, q19, q25, q31]
    reference: { mode: conversation, options: no-answer, system: neutral }
    vary: { language: [de, gsw, fr, it, rm], system: [charter] }
    cross: true
