"""The upload file. It holds no other assignment, so an old export cannot revert other marks."""

import csv
import io
import re
from collections.abc import Mapping

from grader.gradebook.book import Entry, Gradebook, Row

_STARTS_A_FORMULA = ("=", "+", "-", "@")
_INERT_KEY = re.compile(r"[-+@][\w.@ -]*")  # it calls nothing, and the import must see it unchanged


def upload_file(gradebook: Gradebook, grades: Mapping[Entry, str]) -> bytes:
    sheet, column = gradebook.sheet, gradebook.column.index
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=gradebook.separator,
        quoting=csv.QUOTE_ALL if sheet.quote_all else csv.QUOTE_MINIMAL,
    )
    rows: list[tuple[Row, str]] = [(row, row[column]) for row in (sheet.header, *sheet.preamble)]
    rows += [(entry.cells, grade) for entry, grade in grades.items()]
    for row, grade in rows:
        writer.writerow(
            _as_text(grade if index == column else row[index], index in sheet.labels)
            for index in (*sheet.needed, column, *sheet.closing)
        )
    return text.getvalue().encode(gradebook.encoding, "surrogateescape")


def _as_text(cell: str, is_label: bool) -> str:
    """Staff open the file in a spreadsheet, and students choose their own names."""
    if cell.startswith(_STARTS_A_FORMULA) and (is_label or not _INERT_KEY.fullmatch(cell)):
        return f"'{cell}"
    return cell
