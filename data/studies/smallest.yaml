questionnaire: questions.csv # left out: the built-in one
repetitions: 10
reference: { language: de }
vary: { language: [fr] } # one factor at a time, unless the file asks to cross them
