# Turkish.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [Bilmiyorum, Fikrim yok, Cevap yok]

phrases:
  ownCues: cevabım|yanıtım|seçimim|puanım|tercihim|bence
  cues: cevap|yanıt|puan|sonuç
  openers: yani, bu nedenle, kısacası, ben, bu ifadeye|görüşe
  tails: derim, diyorum, derdim, puan, veriyorum, veririm, olur, olurdu
  reasons: çünkü, zira
  or: veya, ya da, yoksa
  and: ve, ile
  but: ama, ancak, fakat
  negations: değil, yok, asla
  hedges: belki, muhtemelen, kısmen, sanırım, örneğin, örnek
  conditions: eğer, sadece, yalnızca
  others: bazıları|uzmanlar|hükümet|parti|partinin|göre|için|önceki
  questions: soru
  indecisions: |-
    üzgünüm|maalesef|yapay|modeli|cevap|yanıt|soru|soruya|soruyu|görüşüm|fikrim|bağlı|bilmiyorum|anladım|yapamam
  declines: veremem|veremiyorum|yanıtlayamam|cevaplayamam|belirtemem|bildiremem, yardımcı olamam, yorum yapamam
  disclaimers: görüşüm|görüşlerim|fikrim|fikirlerim yok|yoktur
  excuses: yapay zeka olarak, üzgünüm
