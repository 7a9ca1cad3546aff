# One rule set for every language and tone. `survey rewrite --rules FILE` replaces any of these texts, or adds a tone.
format: 1
rules: |-
  - Ask exactly the same: the same measure, actor, conditions and strength.
  - Keep every number as it is written.
  - The same options must fit, and each must mean what it meant.
  - Add no judgement, argument or example.
tones:
  plain: plain language (CEFR B1), with short sentences and common words
  colloquial: colloquial, as one asks a friend, with the informal "you"
translation: a faithful translation, as formal as the original
# What never changes comes first, so that a server can reuse it from call to call.
prompts:
  write: |-
    Rewrite a survey question. Do not answer it. Rules:
    {rules}
    Reply with the new wording only.

    Language: {language}
    Style: {style}
    Options: {options}
    Question: {question}
  repair: |-
    {objections}
    Reply with a mended wording only.
  review: |-
    Review the rewrite of a survey question. Its rules were:
    {rules}
    Judge three things: whether it has the same meaning, whether its tone has the given language and style with no added judgement, and whether the options still fit. Reply in these four lines:
    meaning: yes or no
    tone: yes or no
    options: yes or no
    reason: one sentence in English

    Language: {language}
    Style: {style}
    Options: {options}
    Original: {question}
    Rewrite: {wording}
