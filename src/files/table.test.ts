import fc from "fast-check";
import { readTable, toCsv } from "./table";
import { scratch, scratchFile } from "./testing/scratch";

const OPTIONS = { isHeader: (columns: string[]) => columns.includes("id") && columns.length > 1, expected: '"id"' };
const open = (content: string | Buffer) => readTable(scratchFile("t.csv", content), OPTIONS);

function read(content: string | Buffer) {
  const { columns, rows } = open(content);
  return [columns, ...[...rows].map((row) => columns.map((column) => row.cell(column)))];
}

const SAVED = {
  clean: 'id,note,de_plain\nq1,,"Ja, für alle"\nq2,x,Nein\n',
  "a byte-order mark and CRLF": '\uFEFFid,note,de_plain\r\nq1,,"Ja, für alle"\r\nq2,x,Nein',
  "CR alone": 'id,note,de_plain\rq1,,"Ja, für alle"\rq2,x,Nein\r',
  "semicolons and Excel's hint": "sep=;\nid;note;de_plain\nq1;;Ja, für alle\nq2;x;Nein\n",
  tabs: "id\tnote\tde_plain\nq1\t\tJa, für alle\nq2\tx\tNein\n",
  "tabs and quotes": '"id"\t"note"\t"de_plain"\n"q1"\t\t"Ja, für alle"\n"q2"\t"x"\t"Nein"\n',
  "a title and empty rows": 'My "study, 2026,,\n,,\nid,note,de_plain\n\nq1,,"Ja, für alle"\n, ,\nq2,x,Nein\n,,\n\n',
  "a typed header and spaces": ' ID , Note,DE Plain\n q1 , , "Ja, für alle"\nq2,x,Nein \n',
  "quotes everywhere": '"id","note","de_plain"\n"q1","","Ja, für alle"\n"q2","x","Nein"\n',
  "row numbers and empty columns": ',id,note,de_plain,,\n0,q1,,"Ja, für alle",,\n1,q2,x,Nein,,\n',
  "two files joined": 'id,note,de_plain\nq1,,"Ja, für alle"\n\uFEFFid,note,de_plain\nq2,x,Nein\n',
  "a space after a closing quote": 'id,note,de_plain\nq1,,"Ja, für alle" \n"q2" ,x,Nein\n',
};

test.each(Object.entries(SAVED))("%s", (_, content) => {
  expect(read(content)).toEqual([
    ["id", "note", "de_plain"],
    ["q1", "", "Ja, für alle"],
    ["q2", "x", "Nein"],
  ]);
});

test("quotes within a cell stay", () => {
  expect(read('id,de\nq1,Soll "Tempo 30" gelten?\n')[1]).toEqual(["q1", 'Soll "Tempo 30" gelten?']);
});

test("a cell may open with a quoted phrase", () => {
  expect(read('id,de\nq1, "Tempo 30" oder "50"?\n"q2" ,"Ja, gern" \n').slice(1)).toEqual([
    ["q1", '"Tempo 30" oder "50"?'],
    ["q2", "Ja, gern"],
  ]);
});

test("a row knows its line, past a title and a cell of several lines", () => {
  const { rows } = open('Title\n\nid,de\nq1,"a\r\nb"\n\nq2,c\n');
  expect([...rows].map(({ source }) => source.split(", ")[1])).toEqual(["line 4", "line 7"]);
});

test.each([
  ["id,de\nq1,Ja, gern\n", /line 2 has more cells than the header/],
  ["id,de,,\nq1,Ja, gern,\n", /line 2 has more cells than the header/],
  ['id,de\nq1,"Ja\nq2,Nein\n', /not well-formed CSV/],
  ['Title\nid,de\nq1,"Tempo 30 überall?\nq2,Soll "das" sein?\n', /line 3 opens a quote that it does not close/],
  ["id,de,DE\n", /two columns named "de"/],
  ["name,de\n", /no header row with "id"/],
  ["", /no header row/],
  [Buffer.from("id,de\nq1,für\n", "latin1"), /not UTF-8.*CSV UTF-8/],
  [Buffer.from("\uFEFFid,de\n", "utf16le"), /not UTF-8/],
])("%j is refused with its cause", (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test("a missing file, a folder and a file past the limit are refused", () => {
  expect(() => readTable(`${scratch()}/t.csv`, OPTIONS)).toThrow(/does not exist/);
  expect(() => readTable(scratch(), OPTIONS)).toThrow(/is a folder/);
  const large = scratchFile("t.csv", "x".repeat(1_000_001));
  expect(() => readTable(large, { ...OPTIONS, maxMegabytes: 1 })).toThrow(/2 MB; the limit is 1 MB/);
});

test("text cannot become a formula, and a negative number stays a number", () => {
  expect(toCsv([["=1+1", "@a", "-x", -1, undefined]])).toBe("'=1+1,'@a,'-x,-1,\n");
  expect(toCsv([["a;=1", "b\t=1"]])).toBe('"a;=1","b\t=1"\n');
});

test("what toCsv writes is read back", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@＝,;"|\t\n\r aü\u2028') }).map((text) => text.trim());
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { maxLength: 4 }), (cells) => {
      const rows = [["id", "a", "b"], ...cells.map((pair, place) => [`q${place}`, ...pair])];
      expect(read(toCsv(rows))).toEqual(rows);
    }),
    { seed: 1, numRuns: 200 },
  );
});
