# Hindi.
# Model-written, and not checked by native speakers. en.yaml explains each key.

variants:
  No answer: [पता नहीं, मुझे नहीं पता, कोई उत्तर नहीं]

phrases:
  ownCues: मेरा उत्तर|जवाब, मेरी राय में
  cues: उत्तर|जवाब|रेटिंग
  links: है, होगा
  openers: मैं, इसलिए
  tails: है, हूँ, होगा, चुनूँगा, कहूँगा, अंक
  reasons: क्योंकि
  or: या, अथवा
  to: से
  and: और
  but: लेकिन, परंतु, मगर
  negations: नहीं, न, मत
  hedges: शायद, संभवतः, बीच, उदाहरण
  conditions: अगर, यदि, बशर्ते, केवल
  others: लोग|लोगों|सरकार|विशेषज्ञ|पार्टी|आपका|पिछला|अनुसार
  questions: प्रश्न, सवाल
  indecisions: मैं … सकता|सकती, क्षमा|माफ़|माफ|खेद|ai|एआई|मॉडल|राय|उत्तर|जवाब|प्रश्न|सवाल|निर्भर|पता|असमर्थ
  declines: उत्तर|जवाब|राय|मदद नहीं दे|कर सकता|सकती
  disclaimers: कोई व्यक्तिगत|निजी? राय नहीं
  excuses: क्षमा करें, मुझे खेद
