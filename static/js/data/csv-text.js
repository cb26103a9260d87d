// Rows of cells as a CSV file that a spreadsheet opens rightly, and never runs.

/** Excel reads a CSV file as UTF-8 only after this mark. */
const BYTE_ORDER_MARK = "\ufeff";
const NUMBER = /^[-+]?\d[\d.,]*(e[-+]?\d+)?$/i;
/** Where a spreadsheet may see a formula start, whichever separator it expects. The importer undoes this. */
const FORMULA = /(^|[,;\t\r\n])(?='*[-+=@])/g;

/** @param {string} text */
function textCell(text) {
  const guarded = NUMBER.test(text.trim()) ? text.trim() : text.trim().replace(FORMULA, "$1'");
  return /[",;\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** @param {(string | number)[][]} rows */
export function csvText(rows) {
  // Where numbers have a decimal comma, Excel expects semicolons.
  const [separator, mark] = (1.5).toLocaleString(navigator.language).includes(",") ? [";", ","] : [",", "."];
  /** @type {(cell: string | number) => string} */
  const write = (cell) => (typeof cell === "number" ? String(cell).replace(".", mark) : textCell(cell));
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(write).join(separator)}\r\n`).join("");
}
