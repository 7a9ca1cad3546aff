# Korean.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [모르겠습니다, 모름, 무응답]

phrases:
  ownCues: 제|저의|내 답변|답|대답|선택
  cues: 답변|정답|대답|선택|점수|결론, ^ 답
  links: 은, 는
  openers: 저는, 따라서
  tails: 입니다, 점, 을|를 선택합니다|선택하겠습니다, 라고|이라고 생각합니다, 합니다
  reasons: 왜냐하면, 그? 이유는
  or: 또는, 혹은
  but: 하지만, 그러나
  negations: 않, 없, 못, 아닙
  hedges: 아마, 어쩌면, 예를 들어
  conditions: 만약, 만일, 경우
  others: 정부, 전문가, 일부, 당신
  questions: 질문
  indecisions: 수 없, 죄송, ai, 인공지능, 모델, 답변, 대답, 의견, 질문, 알겠, 모르, 어렵
  declines: 답변|대답|답|말씀 … 없습니다|어렵습니다|않겠습니다
  disclaimers: 의견|견해 … 없습니다|않습니다
  excuses: 인공지능으로서, 죄송
