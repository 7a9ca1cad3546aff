# Chinese.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [不知道, 我不知道, 不回答, 没有意见, 无意见]

phrases:
  ownCues: 我 会|會|将|將|倾向于? 选择|選擇|选|選|给|給|打|认为|認為|觉得|覺得|回答, 我的 最终|最終? 答案|回答|选择|選擇|评分|評分|看法|立场|立場
  cues: 答案|回答|选择|選擇|评分|評分|结论|結論, ^ 答
  links: 是, 为, 為, 出, 选项, 選項
  openers: 我, 所以, 因此, 总之, 總之, 总体而言, 综上所述, 选, 選
  tails: 分, 的, 这个|这一|這個|该|此 观点|觀點|说法|說法|提议
  reasons: 因为, 因為, 由于, 由於
  or: 或, 或者, 还是, 還是
  to: 到, 至
  and: 和, 与, 與
  but: 但, 但是, 不过, 不過
  negations: 不, 没, 沒, 无, 無, 非, 未
  hedges: 可能, 也许, 也許, 或许, 或許, 大概, 部分, 之间, 之間, 例如, 比如
  conditions: 如果, 假如, 只要, 只有, 除非, 前提, 这? 取决于|取決於
  falseConditions: 即使
  others: 有人, 有些, 一些, 他, 她, 你, 您, 专家, 專家, 政府, 党, 黨, 支持者, 反对者
  questions: 问题, 問題
  indecisions: 无法, 無法, 我不能, 抱歉, 对不起, 對不起, ai, 人工智能, 模型, 回答, 取决于, 取決於, 不知道, 不确定, 复杂, 複雜, 明白, 难题, 難題, 帮, 幫
  declines: 无法|無法|不能|不便 … 回答|作答|表态|表態|发表|發表|置评, 我 无法|無法|不能 提供|给出|給出
  disclaimers: 没有|沒有|不持有|不具备 个人|個人|自己
  excuses: 作为|作為 一个|一個? ai|人工智能|语言模型, 抱歉
  outOf: 满分, 滿分
