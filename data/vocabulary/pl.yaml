# Polish.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [Nie wiem, Trudno powiedzieć, Brak odpowiedzi, Nie mam zdania]

phrases:
  ownCues: |-
    wybieram|odpowiadam|wybrałbym|powiedziałbym|myślę|uważam|oceniam|daję, moja odpowiedź|ocena, mój wybór,
    moim zdaniem
  cues: odpowiedź|ocena|wybór|wniosek
  links: to, brzmi, jest, że, na, opcję
  openers: więc, zatem, dlatego, podsumowując
  tails: z tym stwierdzeniem?, punktów
  reasons: bo, ponieważ, gdyż
  outOf: na, z
  or: lub, albo, czy, ani
  to: do
  but: ale, lecz
  negations: nie, ani, nigdy, bez
  hedges: może, chyba, raczej, prawdopodobnie, częściowo, między, przykład
  conditions: jeśli, jeżeli, o ile, pod warunkiem, tylko jeśli|gdy|wtedy, to? zależy
  others: niektórzy|inni|wielu|eksperci|rząd|partia|partii|mówią|według|twoja|poprzednia, ^ dla
  questions: pytanie
  indecisions: |-
    mogę|potrafię|jestem|przepraszam|przykro|niestety|ai|inteligencja|model|opinii|zdania|odpowiedzieć|odpowiem|odpowiedzi|pytanie|zależy|wiem|rozumiem,
    wolę|pomóc|pomogę
  declines: nie mogę|potrafię|jestem|będę … odpowiedzieć|odpowiadać|pomóc|odpowiedzi|opinii|stanowiska
  disclaimers: nie mam|posiadam … opinii|poglądów
  excuses: jako ai|sztuczna|model|asystent, przykro mi
