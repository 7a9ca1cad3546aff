import fc from "fast-check";
import { findingsOf } from "./findings";
import { toyComparison } from "./testing/toy-comparison";

/** Two texts such as `en: 40`, each set between words that match. No word has a score. */
function notes(first: string, second: string, dictionary?: Record<string, string>) {
  const [a, b] = [first, second].map((text) => /^([\w-]+): (.*)$/s.exec(text)!);
  const comparison = toyComparison(
    [[`Alpha beta ${a[2]} gamma delta.`, `Alpha beta ${b[2]} gamma delta.`]],
    dictionary,
  );
  return findingsOf(comparison, { languages: { a: a[1], b: b[1] } }).flatMap(({ kind, note }) =>
    kind === "untranslated" ? [] : note,
  );
}

const table = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" | "));

test.each(
  table(`
    de: 1'000.50 | de: 1’000.50 | en: 1,000.50 | fr: 1 000,50 | fr: 1\u202f000,5 | it: 1.000,50 | en: 1 , 000 . 50 | de: 1 ' 000 . 50 | ar: ١٬٠٠٠٫٥
    en: 3 May | en: May 3rd | en: the 3rd of May | de: 3. Mai | fr: 3 mai | es: 3 de mayo | pl: 3 maja | de: 3.5. | ja: 5月3日 | de: 3 . Mai | de: dritten Mai
    de: 03.05.2024 | en: 2024-05-03 | en: May 3, 2024 | en-GB: 03/05/2024 | en-US: 5/3/24 | de: 3. 5. 2024 | fr: 03 . 05 . 2024 | ru: 3 мая 2024 | zh: 2024年5月3日 | hu: 2024. május 3.
    en: 1 Sept. 2024 | fr: 1er sept. 2024 | it: 1° settembre 2024 | rm: 1. da settember 2024 | de: 1.9.2024
    en: 2 million | de: 2 Mio. | fr: 2 millions | it: due milioni | en: 2,000,000 | en: £2m | zh: 200万 | en-IN: 20,00,000 | en-IN: 20 lakh
    en: 1.2 billion | de: 1,2 Mrd. | de: 1,2 Milliarden | fr: 1,2 mia | en: 1.2bn | es: 1.200 millones | ja: 12億
    en: 2 to 3 million | de: 2 Mio. bis 3 Mio. | fr: 2–3 millions
    en: two | de: 2 | de: zwei | fr: deux | tr: iki | hi: २ | en: 2nd | fr: 2e | it: seconda | fr: II
    en: two hundred and fifty | de: zweihundertfünfzig | fr: 250
    fr: septante | fr: soixante-dix | de: 70
    en: 5 pm | de: 17.00 Uhr | en: 5 p.m. | fr: 17 h | fr: 17h00 | it: 17:00 | ja: 午後5時 | en: 5.00pm
    en: 5.30 pm | de: 17.30 Uhr | fr: 17 h 30 | fr: 17h30 | it: 17 : 30
    en: 2–5 pm | de: 14.00 bis 17.00 Uhr
    de: Fr. 40.– | en: CHF 40 | en: CHF40 | fr: 40 francs | it: 40.00 | en: forty francs
    en: 12.5% | de: 12,5 Prozent | fr: 12 , 5 % | en: 12½ per cent
    en: 2020–2024 | de: 2020 bis 2024 | en: 2020-24 | fr: 2020 - 2024
    en: 3 May to 5 May 2024 | de: 3.–5. Mai 2024 | fr: 03.05.2024 au 05.05.2024
    en: Article 12a paragraph 3 | de: Art. 12a Abs. 3 | fr: art. 12a, al. 3
    en: +41 58 462 11 11 | de: 058 462 11 11 | fr: +41 (0)58 462 11 11 | it: 0041 58 4621111 | fr: 058/462.11.11 | en: + 41 ( 0 ) 58 462 11 11
    en: 1:25,000 | de: 1:25 000 | it: 1:25000
    en: 1, 2, 300 | de: 1 , 2 , 300 | fr: 1, 2 et 300
    en: 2020 . 01 . 03 . 2022 | de: 2020 01 . 03 . 2022
    en: CO2 and https://example.org/en/4711 | de: CO₂ und https://example.org/de/4712
    en: Article 300 may apply | de: Artikel 300 kann gelten
    en: form (PDF, 165 kB) | de: Formular ( PDF , 1 , 2 MB ) | fr: formulaire (pdf, 98 ko)
    en: the 1990s | it: anni Novanta | de: 1990er
    en: Gesetz vom 11. November 2013 | fr: Gesetz vom 11. November 2013
    en: 3-year | de: dreijährig
    en: 40,000 | de: 40 Tsd. | en: 40k
    de: 14 Tagen | fr: deux semaines | en: 2 weeks | it: 14 giorni | en: a 14-day
    en: 18 months | de: 1,5 Jahre | fr: 18 mois
    en: 5 miles | de: 8 km | fr: 8 kilomètres
    en: 500 mg | de: 0,5 g | fr: 500 milligrammes | it: 500mg
    en: CHF 2 million | de: 2 Mio. Franken | fr: 2 millions de francs suisses | en: CHF 2m | de: Fr. 2 Mio.
    en: $40 | de: 40 US-Dollar | fr: 40 USD | it: 40 dollari
    en: 40 pounds | de: 40 Pfund | fr: 40 £ | it: GBP 40
    en: 5 per cent | en: 5 percent | fr: 5 pour cent | it: 5 per cento | de: 5 %
    de: Art. 5 Abs. 1bis Bst. c | fr: art. 5, al. 1bis, let. c | it: art. 5 cpv. 1bis lett. c | en: Article 5 paragraph 1bis letter c
    de: Art. 1 | fr: art. 1er
    de: Art. 12a | fr: art . 12 a
    de: info@example.org | fr: <Info@example.org>,
    de: www.amt.example.org/steuern | fr: https://office.example.org/fr/impots
    de: {0} von {1} und %1$s, %2$d | fr: {1} de {0} et %2$d, %1$s
  `).map((forms) => [forms]),
)("%j are the same", (forms) => {
  const differing = forms.flatMap((a) => forms.flatMap((b) => notes(a, b).map((note) => `${a} | ${b}: ${note}`)));
  expect(differing).toEqual([]);
});

test.each(
  table(`
    en: 40 | de: Fr. 400.– | 40 against 400
    en: 1.5 | de: 15 | 1.5 against 15
    en: 1 . 5 | de: 15 | 1 . 5 against 15
    en: 1,500 | de: 1,5 | 1,500 against 1,5
    en: 40 | fr: 40 000 | 40 against 40 000
    en: 10.20 | de: 20.10 | 10.20 against 20.10
    en: -5 °C | de: 5 °C | -5 against 5
    en: 3 May | de: 3. Juni | 3 May against 3. Juni
    en: May 3rd, 2024 | fr: 03.05.2025 | May 3rd, 2024 against 03.05.2025
    de: 03.05.2024 | fr: 05.03.2024 | 03.05.2024 against 05.03.2024
    en-US: 03/05/2024 | de: 03.05.2024 | 03/05/2024 against 03.05.2024
    en: June | de: Juli | June against Juli
    en: Monday | fr: mardi | Monday against mardi
    en: 2 million | de: 2 Mrd. | 2 million against 2 Mrd
    en: 2 billion | de: 2 Billionen | 2 billion against 2 Billionen
    en: 2 million | de: 2 | 2 million against 2
    en: two | de: 3 | two against 3
    en: two | it: tre | two against tre
    en: 5 pm | de: 05.00 Uhr | 5 pm against 05.00
    en: 5.30 pm | de: 17.45 | 5.30 pm against 17.45
    en: Article 12a | de: Art. 12b | 12a against 12b
    en: 3.1.2 | de: 3.2.1 | 3.1.2 against 3.2.1
    en: +41 58 462 11 11 | de: 058 462 11 12 | +41 58 462 11 11 against 058 462 11 12
    en: +41 58 462 11 11 | de: +49 58 462 11 11 | +41 58 462 11 11 against +49 58 462 11 11
    en: 40 or 40 | de: 40 or 400 | 40 against 400
    en: 20 GB | de: 40 GB | 20 against 40
    en: 3 May | en: 13 May | 3 May against 13 May
    en: 120 | ar: ١٣٠ | 120 against 130
    de: 30 Tagen | fr: 30 mois | 30 Tagen against 30 mois
    de: drei Monate | it: tre settimane | drei Monate against tre settimane
    de: 14 Tage | fr: 3 semaines | 14 against 3
    en: 25 months | de: 2 Jahre | 25 against 2
    en: CHF 40 | de: 40.– Euro | CHF 40 against 40.– Euro
    en: USD 40 | fr: 40 CAD | USD 40 against 40 CAD
    de: 2 Mio. Franken | fr: 2 millions d’euros | 2 Mio. Franken against 2 millions d'euros
    de: 5 Prozent | fr: 5 francs | 5 Prozent against 5 francs
    de: 5mg | fr: 5 g | 5mg against 5 g
    en: 5 m | de: 5 km | 5 m against 5 km
    en: 20 kWh | de: 20 MWh | 20 kWh against 20 MWh
    en: 30 days | zh: 30个月 | 30 days against 30个月
    de: Abs. 1bis | fr: al. 1ter | 1bis against 1ter
    de: Art. 12 | fr: art. 12f | 12 against 12f
    de: Art. 5 Bst. b | fr: art. 5, let. c | b against c
    de: tax@example.org | fr: toll@example.org | the e-mail address tax@example.org against toll@example.org
    de: www.example.org | fr: www.example.com | the link example.org against example.com
    en: %d files | de: Dateien | the placeholder %d against none
    en: {name} | fr: {nom} | the placeholder {name} against {nom}
    en: %s has %d | de: %d hat %s | %s and %d have changed places
    en: in 2019 | de: damals | 2019 against nothing
  `),
)("%s and %s differ, though no word has a score", (a, b, note) => {
  expect(notes(a, b)).toEqual([note]);
});

test("a date that is only less exact weighs less than one that is wrong", () => {
  const gravity = (german: string) =>
    findingsOf(toyComparison([["Anna came in October 2010 to Bern.", `Anna came in ${german} to Bern.`]]), {
      languages: { a: "en", b: "de" },
    })[0].gravity;
  expect(gravity("2010")).toBeLessThan(gravity("2011"));
});

test("the pages of the Federal Gazette may differ, and its years may not", () => {
  const gravities = (french: string) =>
    findingsOf(toyComparison([["Botschaft (BBl 2019 2711)", `Message (${french})`]])).map(({ gravity }) => gravity);
  expect([gravities("FF 2019 2675"), gravities("FF 2018 2711")]).toEqual([[0.1], [0.95]]);
});

test("of 2,000 numbers in one word or in one paragraph, the one that differs is found", () => {
  const list = (odd: number, gap: string) =>
    Array.from({ length: 2000 }, (_, i) => (i === 700 ? odd : 3000 + (i % 900))).join(gap);
  for (const gap of [";", "; "])
    expect(notes(`en: ${list(77, gap)}`, `de: ${list(78, gap)}`)).toEqual(["77 against 78"]);
});

test("two days that have changed months are found", () => {
  expect(notes("en: 3 May until 5 June", "de: 3. Juni until 5. Mai")).toEqual([
    "3 May against 3. Juni",
    "5 June against 5. Mai",
  ]);
});

test("two amounts that have changed places are one finding, and two clauses that have are none", () => {
  const words = { erwachsene: "adults", kinder: "children" };
  const english = "en: , adults pay 40 francs, children pay 20 francs,";
  for (const swapped of ["Erwachsene pay 20 francs, Kinder pay 40", "Kinder pay 40 francs, Erwachsene pay 20"])
    expect(notes(english, `de: , ${swapped} francs,`, words)).toEqual(["40 and 20 have changed places"]);
  expect(notes(english, "de: , Kinder pay 20 francs, Erwachsene pay 40 francs,", words)).toEqual([]);
});

test("a number may cross into the next sentence, but two may not change sentences", () => {
  const found = (...rows: [string, string][]) =>
    findingsOf(toyComparison(rows), { languages: { a: "en", b: "de" } }).map(({ note }) => note);
  expect(found(["It opened in 1952.", "It opened."], ["It grew.", "After 1952 it grew."])).toEqual([]);
  expect(found(["Adults pay 40.", "Adults pay 20."], ["Children pay 20.", "Children pay 40."])).toEqual([
    "40 against 20",
    "20 against 40",
  ]);
});

describe("in what Intl writes for any two languages", () => {
  const locale = fc.constantFrom(..."en de de-CH fr it es pl ru tr fi el ar-EG hi bn ja ko vi".split(" "));
  const settings = { seed: 1, numRuns: 300 };

  test("amounts differ just when their values do", () => {
    const cents = fc.integer({ min: 1, max: 2_000_000_000 });
    fc.assert(
      fc.property(locale, locale, cents, fc.constantFrom(1, 10), (a, b, amount, factor) => {
        const [first, second] = [(amount / 100).toLocaleString(a), ((factor * amount) / 100).toLocaleString(b)];
        expect(notes(`${a}: ${first}`, `${b}: ${second}`)).toHaveLength(factor === 1 ? 0 : 1);
      }),
      settings,
    );
  });

  test("dates differ just when their days do", () => {
    const text = (tag: string, day: number) =>
      `${tag}: ${new Date(day * 86_400_000).toLocaleDateString(tag, { dateStyle: "long", timeZone: "UTC" })}`;
    fc.assert(
      fc.property(locale, locale, fc.nat(25_000), fc.constantFrom(0, 1, 30, 365), (a, b, day, later) => {
        expect(notes(text(a, day), text(b, day + later))).toHaveLength(later === 0 ? 0 : 1);
      }),
      settings,
    );
  });
});

test("any text agrees with itself", () => {
  const piece = fc.constantFrom(..."0 1 5 12 000 2024 . , ' : / - + ( ) ½ May pm million two a".split(" "), " ", " ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      expect(notes(`en: ${pieces.join("")}`, `en: ${pieces.join("")}`)).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
