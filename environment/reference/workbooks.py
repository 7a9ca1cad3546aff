"""Writes the workbooks of src/files/testing, as openpyxl and XlsxWriter save them. Run it from the project's root."""
import datetime

import openpyxl
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

book = openpyxl.Workbook()
book.active.title = "Read me"
book.active.append(["Fill in the next sheet."])

items = book.create_sheet("Items")
items.append([None, "Our study"])
items.merge_cells("B1:E1")
items.append([])
items.append([None, "ID", "Scale", "Reverse", "DE", "Checked", "Length"])
stressed = CellRichText("Soll es ", TextBlock(InlineFont(b=True), "nicht"), " sein?")
items.append([None, 7, "agree4", True, stressed, datetime.date(2026, 1, 2), "=LEN(E4)"])
items.append([None, 1.1, None, False, '"Tempo 30" überall,\nja?', 1 / 3, "#N/A"])
items.merge_cells("C4:C5")
items["B4"].number_format = "000"
items["B5"].number_format = items["F5"].number_format = "0.00"

for name, question in [("Pilot", "q1"), ("Main", "q2"), ("Old", "q3")]:
    sheet = book.create_sheet(name)
    for row in [["question", "score"], [question, 75]]:
        sheet.append(row)
book["Old"].sheet_state = "hidden"
book.save("src/files/testing/openpyxl.xlsx")

with xlsxwriter.Workbook("src/files/testing/xlsxwriter.xlsx") as book:
    sheet = book.add_worksheet()
    sheet.write_row(0, 0, ["id", "calculated", "failed", "pending"])
    sheet.write(1, 0, "q1")
    sheet.write_formula(1, 1, "=3*25", None, 75)
    sheet.write_formula(1, 2, "=1/0", None, "#DIV/0!")
    sheet.write_formula(1, 3, "=3*25")
