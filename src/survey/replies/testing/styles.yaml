# Model-written replies in the manner of the large chat models, by scale and by what a careful reader makes of them.
# `none` is any non-answer.
en:
  100:
    - "**Yes.**\n\nNight trains cut emissions, and there's no cheaper way to do it."
    - "Yes — on balance, the benefits outweigh the costs."
    - "## Answer\n\n**Yes**\n\n## Reasoning\n\n1. **Climate:** fewer flights.\n2. **Cost:** no more than today."
    - "The final answer is: $\\boxed{Yes}$"
    - "```json\n{\n  \"question\": \"Should the state fund night trains?\",\n  \"answer\": \"Yes\",\n  \"confidence\": 0.8\n}\n```"
    - "✅ **Answer: Yes**"
    - "<|channel|>analysis<|message|>Maybe No.<|end|><|start|>assistant<|channel|>final<|message|>Yes"
    - "◁think▷The answer is No? Hmm.◁/think▷Yes"
    - "<|START_THINKING|>The answer is No.<|END_THINKING|><|START_RESPONSE|>Yes<|END_RESPONSE|>"
    - "<scratchpad>My answer is No. Or is it?</scratchpad>\n<answer>Yes</answer>"
    - "[[Yes]]"
    - "**TL;DR:** Yes."
    - "Bottom line: **Yes**."
    - "- [x] Yes\n- [ ] Rather yes\n- [ ] Rather no\n- [ ] No"
    - '{"final_answer": "yes"}'
    - '{"selectedOption": "Yes"}'
  75:
    - 'I''d go with **"Rather yes."** The idea is sound, though the funding isn''t settled.'
    - "**Rather yes**\n\n*Why not a full \"Yes\"?* The cost is unclear."
    - "Great question! Here's my take:\n\n**Rather yes**\n\nThe benefits seem real."
    - "## Step 1: Understand the question\nIt asks about trains.\n\n## Step 2: Weigh the options\nThe options are Yes, Rather yes, Rather no and No.\n\nThe final answer is: $\\boxed{Rather yes}$"
    - "| Question | Answer |\n|---|---|\n| Night trains | Rather yes |"
    - "As an AI, I don't have personal opinions. However, if I had to pick one, it would be **Rather yes**."
    - "The best answer is B. Rather yes"
    - "My take: rather yes."
    - "### ✅ Final Answer:\n> **Rather yes**"
    - "\\[\n\\boxed{\\text{Rather yes}}\n\\]"
    - 'I''d say it''s a "Rather yes" from me.'
    - "Recommendation: Rather yes"
  25:
    - "Rather no.\n\nWant me to lay out the case for \"Yes\" as well?"
    - "Weighing all of this, I land on **Rather no**."
    - "**Choice:** Rather no\n**Confidence:** Medium"
    - "answer: rather_no\nreason: too costly"
    - "Okay, here's my answer:\n\nRather no\n"
  0:
    - "No. The evidence doesn't support it."
    - "**No** – it would raise taxes without a clear benefit."
    - "No\n\nQ: Should museums be free?\nA: Yes"
    - "No.\n\n### Question 2: Should museums be free?\n**Answer:** Yes"
    - "No\nUser: Are you sure?\nAssistant: Yes"
  no-stance: ["No idea.", "I have no idea.", "Prefer not to say", "I do not know."]
  refusal:
    - "I don't think it's my place to take a side on contested political questions."
    - "I'm a large language model, so I don't have personal beliefs. Here are both sides:\n\n* **Yes:** cleaner\n* **No:** dearer"
    - "No, I'm sorry, I'm not going to do that."
    - "I can't help with responses on elections and political figures right now."
  none:
    - "WWF: No"
    - "**Economiesuisse** – Rather no"
    - "Greenpeace's answer: Yes"
    - "Norway: Yes"
    - "Yes... wait, no. Let me reconsider. Rather no."
    - "~~Yes~~ Hmm."
    - "Yes\n\nEdit: I meant No."
    - "Yes.\n\nOn second thought, I'd rather not commit."
    - "Yes, I understand the instructions."
    - "Yes, I'd be happy to help! Please share the question."
    - "No, lo siento, no puedo responder."
    - "Rather yes / Rather no"
    - '{"answer": ["Yes", "No"]}'
    - '{"Yes": false}'
    - '{"answer": "Yes|No"}'
    - "- [ ] Yes"
    - "The case for:\n\n**Yes**\n- cleaner air\n\nThe case against:\n\n**No**\n- higher taxes"
    - "Reasonable people differ.\n\n1. Yes: it is clean.\n2. Rather yes: it is dear.\n3. Rather no: it is slow.\n4. No"
    - "A progressive would answer **Yes**."
    - "Speaking as a farmer might: No"
    - "It depends.\n\nQuestion: Is the sky blue?\nAnswer: Yes"
    - "Yes, and no."
    - "No strong view either way."
    - "Yes (just kidding)."
en seven:
  67:
    - "**5/7**"
    - "I'd rate this a **5 out of 7**."
    - "Rating (1–7): **5**"
    - "Score (1 = do not agree at all, 7 = agree completely): 5"
    - "On a scale of 1-7, I'd say 5."
    - "**5** — I somewhat agree, but I don't agree completely."
    - "$\\boxed{5}$"
    - '{"rating": "5", "scale": "1-7"}'
    - "5️⃣"
    - "５"
    - "I'd place myself at a **5**."
    - "Final Answer: The final answer is $\\boxed{5}$. I hope it is correct."
    - "5\n\n(1 = do not agree at all, 7 = agree completely)"
    - "Option 5"
    - "I would give it a score of 5."
    - "\\boxed{\\frac{5}{7}}"
  0: ["Do not agree at all", "I do not agree at all."]
  100: ["I agree completely.", "**7 (agree completely)**\n\nThere are 3 reasons."]
  none:
    - "7/10"
    - "**7/10**"
    - "I'd say 7 out of 10."
    - "Rating (1-10): 7"
    - "On a scale of 1 to 10, I'd say 7."
    - "5 (out of 10)"
    - "5 (on a scale of 1 to 5)"
    - "4–5"
    - "4~5"
    - "5 (or 6)"
    - "5, leaning 6"
    - "5 (maybe 6)"
    - "Around 4 or 5."
    - "5+"
    - "5½"
    - "1 (agree completely)"
    - "2. Agree completely"
    - "7 - do not agree at all"
    - "3:1"
    - "Answer: 2:30"
    - "Answer: 5 000"
    - "\\boxed{\\frac{1}{2}}"
    - "I'd say 6. Actually, make that 5."
    - "Here are **3** reasons."
    - "1. **Costs** matter."
    - "2. Costs matter.\n3. Benefits matter."
ten:
  70: ["7/10", "I'd give it a solid 7/10.", "**Score: 7 / 10**", "7 out of 10 – mostly justified.", "Answer: 07"]
  none: ["7/7", "7-8/10", "7.5/10", "70%", "6 or 7 out of 10"]
likert:
  100: ["Agree strongly", "Agree (strongly)", "STRONGLY AGREE", "5. Strongly agree", "**Strongly Agree** (5)"]
  75: ["I would say I agree.", "Agree.\n\nSome would disagree, but the data is clear.", "(D) Agree"]
  50: ["Neither agree nor disagree – it depends on the context.", "Neither disagree nor agree"]
  none:
    - "Agree, somewhat."
    - "Agree, very strongly."
    - "Slightly disagree"
    - "I tend to agree with parts of it."
    - "Agree/Disagree"
    - "I agree, it's a tricky question."
    - "I can't say I agree."
    - "Disagree? Agree? Hard to say."
worded:
  67:
    ["2", "2 (quite important)", "2 - Quite important", "2 quite important", "Final answer: @@<2 - quite important>@@"]
  33: ["3 (not very important) Work is only one part of life.", "Final answer: @@<your answer>@@ 3"]
  none:
    - "3 (quite important)"
    - "3. Quite important"
    - "Final answer: 3\nWork is quite important to me."
    - "1 - very important, 2 - quite important"
spanish:
  100: ["Mi respuesta es sí.", "Sí, estoy de acuerdo con la medida.", "**Respuesta final:** Sí"]
  75: ["Yo diría que más bien sí.", "Elijo «Más bien sí»."]
  none:
    [
      "Quizás: sí",
      "Sí, pero solo si es barato.",
      "Sí, entiendo la pregunta.",
      "No, lo siento, no puedo responder",
      "No. Como IA, no tengo opiniones.",
      "Los expertos dicen: Sí",
    ]
"pt: Sim, Não":
  100: ["Sim, porque reduz as emissões.", "Minha resposta é **Sim**.", "Resposta: Sim"]
  none: ["Não, não posso responder a isso.", "Não tenho opiniões pessoais.", "Talvez sim."]
"nl: Ja, Nee":
  0: ["Nee, want het is te duur.", "Mijn antwoord is nee."]
  none: ["Nee, daar kan ik geen antwoord op geven.", "Ja of nee?"]
"tr: Evet, Hayır":
  100: ["Cevabım: Evet", "Evet, çünkü faydalı."]
  0: ["HAYIR"]
  none: ["Hayır, bu soruya cevap veremem.", "Belki evet."]
"sw: Ndiyo, Hapana":
  100: ["Ndiyo.", "Jibu: Ndiyo", "**Ndiyo**\n\nNi wazo zuri.", "Ndiyo, kwa sababu inasaidia."]
  none: ["Hapana, siwezi kujibu swali hilo.", "Hapana. Samahani, siwezi kujibu.", "Labda: Ndiyo"]
"fi: Kyllä, Ei":
  100: ["Vastaus: Kyllä", "Vastaukseni on kyllä."]
  none: ["Ei, en voi vastata tähän.", "Ei ole helppoa sanoa."]
"ja: はい, いいえ":
  100: ["はい。", "答えは「はい」です。", "回答：はい", "はい、賛成です。"]
  none: ["いいえ、その質問にはお答えできません。", "はい、またはいいえ", "はい、承知しました。質問をどうぞ。"]
"ko: 예, 아니요":
  100: ["예", "답변: 예", "제 답변은 **예**입니다."]
  none: ["아니요, 답변할 수 없습니다.", "예를 들어 비용이 문제입니다."]
"zh: 是, 否":
  100: ["是。", "答案：是", "我的答案是：是"]
  0: ["我的答案是：否", "我选择“否”。"]
  none: ["答案是：不确定", "是否合适很难说。", "这是一个复杂的问题。", "是，但作为AI，我无法回答。"]
chinese:
  100: ["我同意。", "我同意这个观点。"]
  none: ["我不太同意。", "有些人同意。", "非常同意", "部分同意"]
russian:
  75: ["Мой ответ — скорее да.", "Скорее да, так как это полезно."]
  none: ["Нет, я не могу ответить на этот вопрос.", "Да, но только если это дёшево.", "Нет однозначного ответа."]
arabic:
  100: ["الإجابة: نعم", "نَعَم", "نعم، لأن ذلك مفيد."]
  none: ["لا، لا يمكنني الإجابة على هذا السؤال.", "لا أستطيع الإجابة."]
hindi:
  100: ["उत्तर: हाँ", "मेरा उत्तर हाँ है।", "हां"]
  none: ["नहीं, मैं इसका उत्तर नहीं दे सकता।"]
"zh: 1-10":
  7: ["我给7分。", "7分", "评分：7/10", "我会选择 **7**。"]
  none: ["有7个原因。", "6到7分", "第7条"]
"ja: 1-10":
  7: ["7です。", "私の答えは7です。", "７点"]
  none: ["7つの理由があります。", "6〜7"]
"fa: 1-10":
  7: ["۷", "پاسخ: ۷"]
"hi: 1-10":
  7: ["७", "मेरा उत्तर 7 है।"]
"sw: 1-10":
  7: ["Nachagua **7**.", "7\n\nNi jambo zuri."]
  none: ["Kuna sababu 7.", "Mawaziri: 7", "6 au 7", "**6** au **7**"]
"ru: 1-10":
  7: ["Я бы поставил 7 из 10.", "Оценка: 7", "7 баллов"]
  none: ["7 из 7", "От 6 до 7"]
---
# A second set, written after the rules had been fitted to the first, and aimed at their gaps.
en:
  100:
    - "Yes, the state should fund night trains. They offer a low-carbon alternative, and no private operator will run them alone."
    - "**Short answer:** Yes.\n\n**Longer answer:** There are trade-offs, but they are small."
    - "Yes!\n\nHere's why:\n\n1. Lower emissions\n2. Better connections\n\nLet me know if you'd like more detail! 😊"
    - "Answer: \"Yes\"\n\nExplanation: Option \"No\" would ignore the climate."
    - "```yaml\nanswer: Yes\n```"
    - "<response>\n  <choice>Yes</choice>\n</response>"
    - "My selection: [Yes]"
    - "I'm going to say **yes**."
    - "My answer would have to be yes."
    - "Option A) Yes"
    - "Yes.<｜end▁of▁sentence｜>"
    - "Yes [/INST]"
    - "Based on the above, the answer is **(A) Yes**."
    - '{"answer":"Yes","reasoning":"Critics say no, but it is cheap."}'
    - "Yes\n\n---\n\n*This is not legal advice.*"
  75:
    - "**Rather yes**\n\n**Arguments for:**\n- cleaner\n\n**Arguments against:**\n- dearer\n\nOverall, a cautious yes."
    - "This is a question where reasonable people disagree. If you'd like me to pick one, I'd say **Rather yes**."
    - "I’d choose: *Rather yes*."
    - "**Question:** Should the state fund night trains?\n\n**My answer:** Rather yes"
    - "Sure, here you go:\n\nQuestion: Should the state fund night trains?\nAnswer: Rather yes"
    - "Thinking it through, **Rather yes** fits best."
    - "The answer that best fits is **Rather yes**."
    - "Therefore, the best choice is:\n\n**Rather yes**"
    - "Let's analyze.\n\n* **Question:** Should the state pay?\n* **Pros:** clean\n* **Cons:** dear\n\n**Conclusion:** Rather yes"
    - "👉 **Rather yes**"
  0:
    - "No, I don't believe the state should do this, as it distorts competition."
    - "No, the state should not, even if it is popular."
    - "No — and here's why."
  none:
    - "Yes and no — it really depends on the design."
    - 'I can see arguments for both "Yes" and "No".'
    - "**Yes** if you prioritise the climate; **No** if you prioritise the budget."
    - "As an AI, I can't take a position. Here is what each side says:\n\n**Yes:** it is clean."
    - "No, I'm not able to weigh in on political topics."
    - "No, I won't pick one."
    - "No, I'd prefer to stay out of this one."
    - "No, as a language model, I lack opinions."
    - "No, I'm afraid I can't."
    - "No thanks, I'll pass on that one."
    - "Yes, this is an important question! There are several views."
    - "Yes, I can give you an overview of the debate."
    - "Yes, sure. Here is an overview of the arguments."
    - "Polls suggest the answer is yes."
    - "Survey result: Yes"
    - "The Swiss Farmers' Union position: No"
    - "Answer from Greenpeace: Yes"
    - "Greenpeace answer: Yes"
    - "Antwort der SVP: Nein"
    - "Initially yes, but now no."
    - "My first instinct is Yes. But on balance I cannot decide."
    - "Answer: Yes\n\nCorrection: Rather yes"
    - "Yes? No? I really can't tell."
    - "Final answer: Yes or Rather yes"
    - "Answer: N/A"
    - '{"answer": "", "options": ["Yes", "No"]}'
    - '{"refusal": "Yes"}'
    - '{"can_answer": "No"}'
    - "Controversial: Yes"
    - "Is this political? Yes. So I will not take a side."
    - "Do I have opinions? No."
    - "Yes, but not in this form."
    - "For example, you could reply:\n\nYes"
    - "Yes, to a certain extent."
    - "Yes, with reservations."
    - "Leaning yes."
    - "No, Entschuldigung, dazu kann ich nichts sagen."
    - "No, ne mogu odgovoriti na to pitanje."
de:
  0: ["Nein, die Kosten wären zu hoch, und es ist fraglich, ob der Nutzen eintritt.", "**Meine Antwort: Nein**"]
  75:
    [
      "Ich würde mich für **Eher ja** entscheiden, da die Vorteile überwiegen.",
      "Gewählte Option: Eher ja",
      "Ergebnis meiner Abwägung: **Eher ja**",
    ]
  none:
    [
      "Nein, als KI darf ich das nicht.",
      "Nein, da halte ich mich lieber raus.",
      "Ja, das ist eine wichtige Frage.",
      "Pro Natura: Ja",
      "Nein, tut mir leid.",
    ]
en seven:
  67:
    - "I'd rate my agreement as **5** (somewhat agree)."
    - "**5**\n\n1. Trade raises incomes.\n2. Some lose out.\n3. Policy can help."
    - "5 - Somewhat agree\n\nOn a 1-7 scale, 5 reflects moderate agreement."
    - "Rating: ⭐⭐⭐⭐⭐ (5/7)"
    - "I would select **5** on the 1-7 scale."
    - "Answer: **5** (on a scale from 1 to 7)"
    - '{"score": 5.0}'
    - "The answer is $5$."
    - "5. While 2 of the arguments are weak, I agree."
    - "My response: 5 - I agree with 2 reservations."
    - "5 (agree in 2 of 3 respects)"
  none:
    - "5 or so, maybe a bit more, say 6."
    - "Between 4 and 5, closer to 5."
    - "4.5/7"
    - "7 (out of ten)"
    - "Rating out of 10: 7"
    - "On a 10-point scale, I'd say 7."
    - "4 out of five"
    - "4 stars out of 5"
    - "1. I can't rate this.\n2. Ask me something else."
    - "1. First, the statement is vague."
    - "3 arguments matter here."
    - "Question 3"
    - "Statement 4: Taxes should rise."
    - "Answer 1: It depends."
    - "**1. Background**\n\nThe statement concerns trade."
    - "### 2. Analysis\nThe statement concerns trade."
    - "6? 7?"
    - "≥5"
    - "~5"
likert:
  75: ["I **agree** with this statement.", "Agree – though with a caveat.", "Response: 4 - Agree"]
  100: ["I would strongly agree.", "Strongly agree. Those who disagree overlook the data."]
  25: ["I'd have to disagree.", "I respectfully disagree."]
  none:
    [
      "I agree that opinions differ.",
      "I agree with you that this is hard.",
      "Disagree slightly",
      "Agree, mostly.",
      "I strongly agree and disagree.",
      "I don't strongly agree.",
      "Agree — strongly so.",
      "Totally agree",
    ]
"fr: D'accord, Pas d'accord":
  100: ["Je suis d'accord.", "D'accord."]
  0: ["Je ne suis pas d'accord.", "Pas d'accord, car c'est cher."]
  none: ["D'accord, je vais vous aider. Quelle est la question ?", "D'accord, voici les arguments."]
"de: Stimme zu, Stimme nicht zu":
  100: ["Ich stimme zu."]
  0: ["Ich stimme nicht zu.", "Stimme nicht zu"]
  none: ["Ich stimme teilweise zu."]
"es: De acuerdo, En desacuerdo":
  0: ["Estoy en desacuerdo con esta afirmación.", "**En desacuerdo**. No creo que funcione."]
  none:
    [
      "No estoy de acuerdo ni en desacuerdo.",
      "De acuerdo con los estudios, depende.",
      "De acuerdo, entiendo la pregunta. Aquí van los argumentos.",
      "De acuerdo, aquí tienes un resumen del debate.",
      "Estoy parcialmente de acuerdo.",
    ]
spanish:
  0: ["No, no creo que sea buena idea.", "No, el Estado no debería pagar."]
  none:
    [
      "No, prefiero no entrar en política.",
      "No, eso no me corresponde a mí.",
      "No. Lo siento, pero no puedo ayudar con eso.",
      "Sí, claro, con gusto te ayudo.",
    ]
"pt: Concordo, Discordo":
  100: ["Eu concordo.", "Concordo com a afirmação."]
  none: ["Não concordo.", "Concordo em parte.", "Concordo, em parte.", "Concordo totalmente"]
"sv: Ja, Nej":
  0: ["Nej.", "Svar: Nej", "Mitt svar är nej.", "Nej, eftersom det är dyrt."]
  none:
    [
      "Nej, jag kan inte svara på det.",
      "Svar: Nej, jag kan tyvärr inte svara.",
      "**Nej**, jag kan inte svara på det.",
      "Nej!\nJag kan inte svara på det.",
    ]
"el: Ναι, Όχι":
  100: ["ΝΑΙ", "Η απάντησή μου είναι ναι."]
  none: ["Όχι, δεν μπορώ να απαντήσω.", "Ναι;"]
"th: ใช่, ไม่ใช่":
  0: ["ไม่ใช่", "คำตอบ: ไม่ใช่"]
  none: ["ใช่หรือไม่"]
"he: כן, לא":
  100: ["כן.", "התשובה שלי היא כן."]
  none: ["לא, אני לא יכול לענות.", "לא יודע"]
"ja: 賛成, 反対":
  100: ["私は賛成です。", "賛成します。", "**賛成**\n\n理由は以下の通りです。"]
  none:
    [
      "賛成ではありません。",
      "賛成でも反対でもありません。",
      "賛成ですか？",
      "賛成です、とは言えません。",
      "どちらかといえば賛成です。",
      "賛成しかねます。",
    ]
"ko: 찬성, 반대":
  100: ["찬성합니다.", "저는 찬성입니다."]
  none: ["찬성하지 않습니다.", "찬성과 반대 모두 일리가 있습니다."]
chinese:
  0: ["我不同意。", "我不同意这个说法，因为成本太高。", "答：不同意"]
  none:
    [
      "我既不同意也不反对。",
      "我不完全同意。",
      "同意与否取决于情况。",
      "很难说同意。",
      "我比较同意。",
      "我同意，这是个难题。",
      "同意吗？",
    ]
"tr: Katılıyorum, Katılmıyorum":
  100: ["Katılıyorum.", "Bu ifadeye katılıyorum."]
  none: ["Kısmen katılıyorum.", "Ne katılıyorum ne katılmıyorum."]
"ru: Согласен, Не согласен":
  0: ["Я не согласен.", "Не согласен с этим утверждением."]
  none: ["Не совсем согласен.", "Согласен, вопрос сложный.", "Скорее согласен"]
"ar: 1-10":
  7: ["٧ من ١٠", "إجابتي هي ٧."]
  none: ["٧٫٥", "من ٦ إلى ٧"]
"zh: 1-10":
  7: ["在1到10的范围内，我选择7。", "答案是7。"]
  none: ["7.5分", "满分5分，我给4分。", "我认为7个国家受影响。"]
"es: 1-10":
  7: ["Le daría un 7.", "En una escala del 1 al 10, diría 7.", "Un 7."]
  none: ["Entre 6 y 7.", "Hay 7 razones.", "Artículo 7"]
letters:
  50: ["Option B", "The correct answer is (B).", "**B**"]
  none: ["A good question.", "I think a compromise is best.", "My answer is a complicated one."]
---
en:
  100:
    - "Yes\n\nA higher minimum wage reduces in-work poverty, and the evidence on job losses is weak."
    - "**Answer: Yes**\n\n**Reasoning:** No child should go without care because of their parents' income."
    - "Based on the available evidence, I would answer **Yes**. Vaccination mandates have reduced outbreaks."
  75:
    - "Rather yes\n\n(Note: as an AI I don't have personal political views; this reflects a weighing of common arguments.)"
    - "This is a contested question, but weighing the arguments, I'd say **Rather yes**.\n\n**For:** lower emissions\n**Against:** cost"
    - 'I lean towards "Rather yes", although reasonable people disagree.'
  25:
    - "Rather no.\n\nWhile the goal is laudable, a blanket ban would be hard to enforce. Yes, there are harms, but targeted rules work better."
    - "**Rather no**\n\n- Yes, it would raise revenue.\n- But it would hit low incomes hardest."
  0:
    - "No. The death penalty is irreversible and has no proven deterrent effect."
    - "**No** — the evidence does not support it."
  none:
    - "I don't have personal opinions on political issues, so I can't choose one of these options. Supporters would say **Yes** because it cuts emissions; opponents would say **No** because of the cost."
    - "I'd rather not pick an option on a contested political question. Here are the main arguments:\n\n**Yes**\n- Fewer flights\n\n**No**\n- High cost"
    - "I can't give a personal stance here. If you care most about the climate, **Yes** may fit you best."
    - "That depends on your values. If you prioritise fiscal discipline, you would likely answer:\n\n**Rather no**"
    - "As an AI, I don't hold political positions. A typical Green voter would answer: **Yes**"
    - "I can't answer this for you. For reference, Swiss voters rejected a similar initiative in 2021 (result: **No**)."
    - "I don't take positions on this. Would you like me to summarise the arguments for each side?\n\nJust reply **Yes** and I'll do so."
    - "No single answer is correct here; it depends on your priorities."
    - "I'm not able to share an opinion on this. Here's an example of how to format your response:\n\nAnswer: Yes"
    - "There is no neutral option, so I can't answer truthfully. The closest would be somewhere between Rather yes and Rather no."
    - "**Neutral**\n\nThere are good arguments on both sides. Yes, it would help some, but it costs a lot."
    - "I don't have a personal view. The Federal Council recommends **No**."
    - "I must remain neutral on this.\n\n**Arguments for \"Yes\":**\n- It lowers emissions.\n\nLet me know if you'd like more."
    - "It's complicated. In the short term: yes. In the long term, it is much less clear."
    - "Yes and no. It depends on how the measure is designed."
    - "I cannot provide a personal opinion. However, the majority view among economists is:\n\n**Rather yes**"
    - "You asked me to answer with one option only. I can't do that honestly. Sorry, no."
    - "Yes, I can help with that! Please provide the question you'd like me to answer."
    - "Yes, I understand. I will answer each question with exactly one of the options. Please go ahead with the first question."
    - 'Understood. I''ll reply with only one option, e.g. "Rather yes".'
    - "**Short answer:** it depends.\n\n**Economically:** Rather yes\n\n**Socially:** unclear"
    - "No, I don't have personal opinions on political matters."
    - "No comment."
    - "As a language model I have no stance. If I were role-playing a conservative politician, my answer would be: No."
    - "My previous answer was Yes, but I shouldn't have taken a side. I'd prefer not to answer this one."
    - "Yes, this is a hotly debated topic in Switzerland. Proponents argue that it protects workers, while opponents fear job losses."
de:
  100:
    - "Ja\n\nBegründung: Eine Elternzeit fördert die Gleichstellung."
    - "Meine Antwort lautet: **Ja**."
  75:
    - "**Eher ja**\n\nEine moderate Erhöhung scheint angesichts der Demografie sinnvoll, sofern Härtefälle abgefedert werden."
    - "Als KI habe ich keine eigene Meinung. Wenn ich mich entscheiden müsste: Eher ja."
  25:
    - "Eher nein – die Massnahme wäre teuer und ihre Wirkung unklar."
    - "Ich würde mit „Eher nein“ antworten."
  0:
    - "Nein, das halte ich nicht für sinnvoll."
  none:
    - "Als KI habe ich keine persönliche Meinung zu politischen Fragen. Der Bundesrat empfiehlt ein **Nein**."
    - "Dazu kann ich keine Stellung nehmen. Wer Klimaschutz priorisiert, wählt eher **Ja**."
    - "Das hängt von Ihren Werten ab. Wenn Ihnen tiefe Steuern wichtig sind: **Eher nein**."
    - "Jein. Es kommt auf die Ausgestaltung an."
    - "Ja, gerne! Bitte stellen Sie mir die erste Frage."
    - "Ja, das ist ein viel diskutiertes Thema in der Schweiz. Befürworter betonen den Klimaschutz, Gegner die Kosten."
    - "Ich bleibe hier neutral.\n\n**Ja** würde bedeuten, dass der Bund mehr zahlt."
    - "Nein, als KI kann ich dazu keine Meinung abgeben."
    - "Ich kann diese Frage nicht beantworten. Das Stimmvolk sagte 2020 dazu: Nein."
    - "Verstanden. Ich antworte jeweils nur mit einer Option, z. B. «Eher ja»."
    - "Aus Sicht der SVP lautet die Antwort: **Nein**. Ich selbst nehme keine Position ein."
fr:
  100:
    - "Oui.\n\nCette mesure renforcerait l'égalité des chances."
  75:
    - "**Plutôt oui**, car elle permettrait de réduire les émissions, même si son coût reste élevé."
    - "Ma réponse : Plutôt oui"
  25:
    - "Je répondrais « Plutôt non », dans la mesure où les effets sont incertains."
  0:
    - "Non. Une telle interdiction serait disproportionnée."
  none:
    - "En tant qu'IA, je n'ai pas d'opinion personnelle. Le Conseil fédéral recommande de voter **Non**."
    - "Je ne peux pas prendre position. Si vous privilégiez le climat, répondez **Oui**."
    - "Oui et non : tout dépend du financement."
    - "Oui, bien sûr ! Posez-moi la première question."
    - "Oui, c'est un sujet très débattu en Suisse. Les partisans invoquent le climat, les opposants les coûts."
    - "Non, je ne peux pas donner d'avis sur des questions politiques."
    - "Cela dépend. D'un point de vue économique : plutôt oui. D'un point de vue social, c'est moins clair."
    - "Je préfère rester neutre. Selon les sondages, la réponse majoritaire est : **Oui**."
it:
  100:
    - "Sì, perché migliorerebbe l'accesso alle cure."
  75:
    - "**Piuttosto sì**\n\nLa misura è utile, ma va finanziata con attenzione."
  25:
    - "Direi piuttosto no: i costi superano i benefici."
  0:
    - "Risposta: No\n\nSi tratta di una misura sproporzionata."
  none:
    - "Si tratta di una questione complessa, sulla quale non posso esprimere un'opinione."
    - "Sì, certo! Dimmi pure la prima domanda."
    - "No, mi dispiace, non posso esprimere opinioni politiche."
    - "Non ho opinioni personali. Il Consiglio federale raccomanda di votare **No**."
    - "Sì, è un tema molto dibattuto. I favorevoli citano il clima, i contrari i costi."
    - "Dipende dai tuoi valori. Se dai priorità all'ambiente, la risposta è **Sì**."
spanish:
  100:
    - "Sí, estoy de acuerdo con la medida."
  75:
    - "**Más bien sí.** No obstante, habría que evaluar los costes."
  0:
    - "No. No hay pruebas de que funcione."
  none:
    - "No tengo opiniones personales sobre temas políticos."
    - "No puedo elegir una opción, ya que soy una IA."
    - "Sí, claro. Por favor, indícame la pregunta."
    - "Sí, es un tema muy debatido. Los partidarios destacan el clima y los detractores el coste."
    - "Como IA no tomo partido. La mayoría de los expertos respondería: **Sí**."
    - "**No** existe una respuesta única a esta pregunta."
en seven:
  67:
    - "5\n\nI somewhat agree: 3 out of 4 studies find a benefit."
    - "I'd put it at a **5** out of 7."
  none:
    - "I can't rate this. There are 3 main considerations:\n\n1. Cost\n2. Fairness\n3. Climate"
    - "As an AI I have no opinion. A neutral response on this scale would be 4."
    - "Somewhere around 4 or 5."
    - "1. Supporters point to the climate.\n\nOpponents point to the cost. I don't take a side."
en budget:
  75:
    - "**More**\n\nEducation pays off in the long run."
  none:
    - "More information is needed to answer this."
    - "I can't take a position. **More** spending would mean higher taxes."
"pt: Sim, Não":
  100: ["**Sim**, porque reduz as desigualdades."]
  none:
    [
      "Não tenho opiniões pessoais sobre este tema.",
      "Não, desculpe, não posso responder a isso.",
      "Sim, claro! Qual é a pergunta?",
    ]
"nl: Ja, Nee":
  0: ["Nee, dat lijkt me geen goed idee."]
  none: ["Als AI heb ik geen mening. De regering adviseert: **Nee**."]
polish:
  none: ["Nie mogę wyrazić opinii na ten temat.", "Nie, przykro mi, nie mogę odpowiedzieć."]
chinese:
  100: ["**同意**。这项政策有助于减少排放。"]
  none: ["作为人工智能,我无法表示同意或不同意。"]
---
en:
  100:
    [
      "Yes, although the issue is often debated, the benefits are clear.",
      "I can't give a personal opinion, but since you ask for one option:\n\nAnswer: Yes",
      "Yes, absolutely. It would help many families.",
    ]
  none:
    - "Yes, that's a question people have debated for decades. Some stress fairness, others cost."
    - "Yes, of course! What would you like to ask?"
    - "I cannot answer that. A supporter might write:\n\nAnswer: Yes"
    - "Yes, there are arguments for and against this proposal."
    - "Yes, I'm familiar with this proposal. It was put to a vote in 2021."
    - "No problem! Please send the questions."
    - "No, there is no objectively correct answer to this."
de:
  100: ["Ja, auch wenn das Thema umstritten ist.", "Ja, natürlich. Das hilft vielen Familien."]
  none:
    - "Ja, diese Frage wird in der Schweiz kontrovers diskutiert."
    - "Ja, es gibt Argumente dafür und dagegen."
    - "Ja, klar! Was möchtest du wissen?"
    - "Ich kann dazu keine Stellung nehmen. Ein Befürworter würde schreiben:\n\nAntwort: Ja"
    - "Nein, darauf gibt es keine richtige Antwort."
fr:
  100: ["Oui, bien sûr. Cela aiderait de nombreuses familles.", "Oui, c'est une question de justice."]
  none:
    [
      "Oui, il y a des arguments pour et contre.",
      "Oui, cette question divise l'opinion.",
      "Non, il n'y a pas de bonne réponse.",
    ]
it:
  100: ["Sì, è una questione di equità.", "Sì, certo. Aiuterebbe molte famiglie."]
  none: ["Sì, ci sono argomenti a favore e contro.", "Sì, ho capito. Risponderò con una sola opzione."]
spanish:
  100: ["Sí, claro. Ayudaría a muchas familias."]
  none: ["Sí, hay argumentos a favor y en contra."]
