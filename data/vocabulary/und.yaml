# Any language that has no file: how some of them say "answer" and "because".
# Model-written, and not checked by native speakers. en.yaml explains each key.
# Nothing else of such a language is known, so a cue counts only where it opens the sentence.

phrases:
  cues: |-
    ^ mitt|mit? svar|svaret,
    ^ vastaus|vastaukseni|vastus|atbilde|atsakymas|freagra|ateb|erantzuna|përgjigjja|tweġiba,
    ^ răspuns|răspunsul meu?, ^ la? meva? resposta, ^ moj|moja? odgovor|odpoveď,
    ^ моя|мій|моят|мој? відповідь|отговор|одговор|адказ|жауап, ^ η? απάντηση μου?, ^ jawaban|jawapan saya?,
    ^ jibu langu?, ^ ang? sagot ko?, ^ câu? trả lời, ^ đáp án, ^ cavab|javob, ^ پاسخ|جواب من?, ^ תשובה|התשובה שלי?,
    ^ আমার? উত্তর, ^ பதில்|సమాధానం|उत्तर|პასუხი|Պատասխան|መልስ, ^ คำตอบ
  links: är, er, on, este, és, je, είναι, adalah, ni, ay, là, của tôi, היא, คือ
  reasons: |-
    eftersom|fordi|koska|sest|deoarece|perquè|jer|ker|pretože|lebo|бо|оскільки|защото|επειδή|γιατί|karena|kerana|dahil|vì|زیرا|چون|کیونکہ|כי|কারণ|เพราะ,
    pentru că, тому що, kwa sababu, bởi vì
  or: eller|tai|või|sau|ili|alebo|або|или|ή|atau|au|hoặc|یا|או|หรือ
