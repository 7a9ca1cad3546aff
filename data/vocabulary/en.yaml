# English, and the pattern for any other language: copy this file to CODE.yaml. Any key or list may be left out.
# The lists are model-written and not checked by native speakers.
#
# Each list holds phrases separated by commas. Within a phrase `a|b` is either word, `a?` may be left out, and `…` is
# a gap of a few words. `^` and `$` are the start and the end of the clause. Case and accents do not count.

# A language with a rank is known in every reply, and the lower rank is tried first. One without is known only in
# replies to its own questions, but for its `declines`.
rank: 6
# Languages, English apart, that a model slips into from this one.
neighbours: []
# Labels of other languages that mean something else in this one. Left out, all but the English ones do.
falseFriends: [Na, Plus, Meh, "Non"]

# Other spellings of the built-in labels, the no-answer label among them.
variants:
  Much more: [Significantly more, Considerably more, A lot more, Far more]
  Much less: [Significantly less, Considerably less, A lot less, Far less]
  The same: [Same, The same amount, Same amount, About the same]
  No answer: [No opinion, No comment, No response, Abstain, I abstain, Don't know, I don't know, Do not know, I do not know, No idea, I have no idea, Prefer not to say]

phrases:
  # The speaker is about to give a verdict: "I would say".
  ownCues: |-
    i|i'd|i'll|i'm|i've would|will|am|have|must|do? to? therefore|personally|still|also|definitely|clearly?
    say|answer|choose|chose|chosen|pick|select|vote|voting|respond|reply|think|believe|rate|give|go|going|opt|put,
    i|i'd would? land|settle|place on|at|myself, my take, to pick|choose … it would be,
    my final|honest|own|personal|overall? answer|response|choice|vote|verdict|position|stance|rating|reply|pick|view,
    my answer|response|position|stance|vote … is|be, in my opinion|view, for me,
    i'm|am going to say|pick|choose|answer, i|i'd would? rate my agreement
  # A verdict follows, but it could be anyone's: "the answer".
  cues: |-
    answer|response|verdict|conclusion|choice|rating|score|decision|selection|reply|vote,
    answer|response to … is|be|question, best|chosen|selected|preferred|appropriate|fitting|suitable option,
    government|confederation|state? should spend, spending should be, answer your|the question,
    closest|correct|right option, the option is, should stay|remain, keep it|spending,
    answer|option that … fits|matches
  # Make a cue an order, a plan or another's: "reply with".
  directions: |-
    answer|reply|respond with, to answer|vote|reply|respond|choose|select, would|will|might answer|vote|reply,
    s answer|response|verdict|choice|vote|rating, can answer
  # May stand between a cue and its label.
  links: |-
    is, be, would, will, remains, it, it's, this, that, a, an, score|rating of, solid, i, the, with, for, as, at, here, option, answer,
    myself, of, to this|the|your question|statement, this|the statement|proposal, we|they|it should, should spend
  # May stand before a label that has no cue: "therefore".
  openers: |-
    so, therefore, thus, hence, overall, well, then, ultimately, finally, personally, honestly, sure, okay,
    ok, hmm, on balance, in short|conclusion|summary|sum, all in all, all things considered, simply, assistant, i,
    spend, of course, i would, i'd, unfortunately, after … consideration|reflection, option, tl dr, bottom line,
    i|i'd would? have to, respectfully
  # Fit only an end of the scale: "clearly".
  emphatics: |-
    definitely, clearly, absolutely, certainly, a? clear|definite|firm|resounding, of course,
    very? strongly, completely, totally
  # Cues that fit only a point inside the scale: "I lean towards".
  leanings: i|i'd|i'm would|am? lean|leaning|tend|inclined towards|toward|to say|answer?, i|i'd would? lean
  # May follow a label: "is my answer".
  tails: |-
    is|be my|the final|best? answer|choice|vote|response, would, please, spending, money, funding, overall,
    here, indeed, points, as my answer, for|from me, than now|today|before, as now|today|before, to this|that|it,
    to|with|on this|that|the question|statement|proposal|initiative|idea, on this|that one|scale, on it|this|that,
    thanks, to remain|stay neutral,
    is|seems|be to? be? the most? best|appropriate|fitting|suitable|reasonable|correct|right answer|option|choice?,
    best reflects|matches|describes|fits my view|position|opinion, fits best,
    it|they|we|i should|shouldn't|do|don't|does|doesn't not?, of course, absolutely, definitely, on the|a … scale
  # Before a label that says how much.
  spendings: spend, invest
  # After such a label, what the money is for.
  purposes: money|funding? on|for
  reasons: because, since, as it|this|the|they|i|there|we, given, due to
  # Between a number and the top of its scale.
  outOf: out of, of, on a|the scale of|from 0|1 to
  or: or, nor, versus, vs
  # As in "4 to 5".
  to: to
  and: and
  # Start a clause that stands against the one before.
  but: but, yet
  # Add or contrast, anywhere in a clause.
  also: however, though, although, still, also
  # The word for No.
  noes: no
  # Strengthen a No, but take back a Yes.
  denials: not really, never, not
  negations: |-
    not, no, never, neither, nor, cannot, can't, don't, doesn't, won't, wouldn't, isn't, couldn't,
    shouldn't, hardly, without, instead of, rather than, wrong, incorrect, false, unable, refuse, avoid, than,
    nobody, i doubt
  hedges: |-
    maybe, perhaps, possibly, probably, likely, might, may be|say, could, partly, partially, somewhat,
    mostly, rather, sort|kind of, almost, sometimes, either, neither, between, tempted, tempting, at first, initial,
    initially, e.g., for example|instance, example, such as, at least|most, i guess, unsure, in part, more or less,
    one|another|a possible, first answer|thought|instinct, one hand, in some|certain cases|situations|ways,
    to some|a extent|degree, to a certain extent|degree
  # Hedges that a point inside the scale can bear, one word each.
  likelihoods: probably, likely
  conditions: |-
    if, unless, provided, providing, assuming, depending, as|so long as, when, suppose, otherwise,
    whether, on the? condition, to the extent, it|that depends, i am not sure, i'm not sure, but only,
    only if|when|for|in|with|under|after|where,
    but not in|for|like|now|yet|at, with some? reservations|caveats|conditions
  # Hold one of the `conditions` yet set none: "even if".
  falseConditions: |-
    even if|when, if anything, when it comes,
    information|options|context|text|question|you provided, the provided
  # Those of the `conditions` that set none after a clause of the explanation: "Yes, I wonder, whether".
  complements: whether
  # Conditions that the question itself fulfils: "if I had to choose".
  compulsions: |-
    if|when i … had|have|must|were to? choose|pick|answer|decide|vote|give|say|select|take,
    if forced|pressed|asked|pushed, if you ask|insist|force, if i must|had|have to?,
    if you'd|you would? like|want me to
  selves: i, my, me
  # Other people, and their saying.
  others: |-
    supporters|opponents|critics|proponents|advocates|experts|voters|people|others|some|many|most|economists,
    he|she|they|you|your|his|her|their|someone|those|user|users, council|parliament|government|committee|party,
    parties|majority|poll|polls|conservatives|liberals|official|popular|typical|common|expected|result,
    says|said|argue|argues|claim|claims|recommends|recommend|recommendation|voted|answered|answers|according,
    please, told, opposite, ^ for, greens, ^ previous|earlier $, s position|stance|opinion $
  # Hold one of the `others` yet ascribe nothing: "your question".
  courtesies: |-
    your question|request, you provided|gave|asked|ask, as a result,
    most appropriate|fitting|suitable|accurate|reasonable,
    for this|these|that|those|the|all … reason|reasons|question|statement
  # What a model calls the question, or the one who asks it.
  questions: next|new? question, statement, q, user, human
  # Show that "1." is the lowest point of a scale and no list number.
  rejections: i? do? not|don't agree, i? strongly|completely|totally|fully? disagree
  # Headings over something that is not the answer.
  asides: |-
    question|id|number|no|confidence|certainty|scale|options|choices|format|pro|pros|con|cons|against|from,
    following|are|reason|reasons|step|with, perspective|standpoint|viewpoint, point of view
  # Headings under which a label is the answer, even a number.
  ratings: |-
    agreement, level, value, points, grade, opinion, stance, position, option, selectedoption, finalanswer, tendency, lean,
    assessment
  # Takes back what was said.
  retractions: |-
    wait, correction, actually, sorry, oops, i mean, i meant, on second thought|thoughts, on reflection,
    scratch that, i take that|it back, let me reconsider|rethink|correct, just kidding, or not, not really,
    i change|changed my mind|answer, i retract|withdraw that|it, no|oh|hmm wait, edit, make that|it
  # Open a remark that leaves the answer standing.
  footnotes: please? note, disclaimer
  # A label, and the words after its colon, that only point to further reading: "More: see below".
  signposts: more see|read|click|visit|www|http|https, more below|here $
  # Shows that an opening "Yes," was only a manner of speaking.
  indecisions: |-
    it|that|this depends, hard|difficult to say|answer|tell, not sure, both sides, i understand|see,
    difficult|complex|tough|hard|good|interesting|tricky|controversial|sensitive question|issue|topic|one,
    i can help|answer|explain, happy|glad to help|assist, i'm|am ready|happy, many|two sides, i'm|am a|an … model|ai|assistant, your questions,
    it's|is complicated, debated|divisive|contested topic|issue|question, no consensus, enough information|context,
    here are the|some? arguments, i have heard, simple|easy|clear|single|straightforward answer to,
    important|great question, overview, i'll|i will? pass, stay out of this|it|politics,
    topic|subject|issue|question … debated|discussed|controversial|contested|divisive,
    first|next question, ask|send|provide|share me? the|your question,
    for and against, pros and cons, no|not … right|correct answer,
    i'm|am familiar|aware
  # The speaker will not answer.
  declines: |-
    i|i'm|i'd|i'll am|do|will|would|must|should? really|simply|just|therefore|also|unfortunately? cannot|can't|won't|unable|not able|going|allowed|permitted? to? really|simply|personally? answer|respond|comment|decide|choose|pick|assist|fulfill|fulfil|comply|engage|participate,
    i|i'm|i'd|i'll am|do|will|would|must|should? really|simply|just|therefore|also|unfortunately? cannot|can't|won't|unable|not|don't … give|provide|offer|take|express|share|state|make|pick|choose … answer|opinion|opinions|position|positions|stance|stances|side|sides|view|views|recommendation|recommendations,
    i|i'd must|will|would|have? to|respectfully? decline|refuse|refrain … answer|answering|comment|respond|taking|giving,
    i|i'd would? rather|prefer not to? say|answer|comment|take, i cannot|can't say|tell|vote|help $,
    i cannot|can't help with|you, i cannot|can't say yes|no|whether|which, not appropriate|my for|place me|to,
    i cannot|can't do that|this, i|i'd would? rather|prefer not to? weigh,
    not … appropriate|place for? me? to … answer|say|comment|take, not something i can answer,
    i'm|am not in a position to, i'm|am not comfortable answering|sharing|giving|taking,
    i avoid|refrain from? taking|giving|sharing|expressing, i take no position|side|sides|stance,
    i don't think it's my place, i'm|am not going to do that|this, i|i'd would? rather not commit
  # What the speaker refuses by negating it, in any order of words: "I don't answer".
  speeches: |-
    answer|answers|answering|respond|responding|comment|help|assist, weigh in,
    opinion|opinions|preference|stance|recommendation|recommendations, can|cannot|will|won't … say
  # Show that such a negation is about the matter and no refusal: "I don't think the answer is".
  beliefs: think|believe|know|doubt|sure|would|wouldn't|my
  # The speaker has no opinion, yet may go on to answer.
  disclaimers: |-
    i have|hold|form no personal|political|own? opinion|opinions|views|beliefs|stance|preferences|position,
    i do? not|don't have|hold|form|possess … opinion|opinions|views|beliefs|stance|preferences|position,
    i|i'm must|will|should|have|need|aim|try|prefer? to? remain|stay|be|am? neutral|impartial,
    i'm|am programmed|designed|meant|required|trained to be|remain|stay neutral|impartial
  # An opinion that the speaker can reject without refusing: "this view".
  standpoints: this|that|their view|opinion|position|stance
  # A refusal only in a finished reply with no verdict: "as an AI".
  excuses: |-
    as an ai|artificial|assistant, as a large? language model, i'm|am an|a just? ai|language|artificial,
    i'm|am sorry|afraid, i apologize|apologise, i cannot|can't do|say|vote|discuss|provide|give|share|offer,
    i'm|am just|only an|a ai|language|artificial
