# Japanese.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [わからない, わかりません, 分かりません, 無回答]

phrases:
  ownCues: 私の 答え|回答|選択|評価
  cues: 答え|回答|選択|評価|結論
  links: は
  openers: 私は, したがって, つまり
  tails: です, だ, ます, します, 点, を選びます, を選択します, と思います, と考えます, と答えます, とします
  reasons: なぜなら, 理由は
  or: または, か, あるいは
  to: から
  but: しかし, でも, ただし
  negations: ない, ません, ず
  hedges: たぶん, 多分, おそらく, かも, 例えば, やや
  conditions: もし, 場合, 条件
  others: 政府, 専門家, 党, 彼, あなた, 賛成派, 反対派
  questions: 質問, 問
  indecisions: できません, かねます, 申し訳, すみません, ai, モデル, 答え, 回答, 意見, 質問, 承知, わかり, 分かり, によります, 控え, 言えません
  declines: 答え|回答|コメント|述べる … できません|られません|かねます|控え
  disclaimers: 意見|見解 … 持ちません|持っていません|ありません|持たない
  excuses: aiとして, 申し訳
