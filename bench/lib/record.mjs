// bench/figures.json holds the figures of the docs. Its sizes are also the snapshot that CI checks.
import fs from "node:fs";

const file = new URL("../figures.json", import.meta.url);

/** The flags for which sizes are recorded: with function names kept, and with the peers' default of renaming them. */
export const SIZE_FLAGS = {
  names: "-Os --target esnext --legal-comments none",
  renamed: "-Os --target esnext --legal-comments none --assume no-function-names",
};

/** The flags for which the sizes of whole applications are recorded. */
export const APPLICATION_FLAGS = { ...SIZE_FLAGS, wholeProgram: `${SIZE_FLAGS.renamed},whole-program` };

export const recorded = () => JSON.parse(fs.readFileSync(file, "utf8"));

/** Lets `change` edit the figures, and saves them with one row of a table on each line. */
export function record(change) {
  const figures = recorded();
  change(figures);
  const text = JSON.stringify(figures, null, 2).replace(/\{[^{}]*\}/g, (row) => row.replace(/\s*\n\s*/g, " "));
  fs.writeFileSync(file, `${text}\n`);
}

/** Saves some cells of one row of a table that the docs show as it is. Cells are text, by the title of their column. */
export const recordCells = (table, row, cells) =>
  record(({ tables }) => Object.assign((tables[table] ??= {})[row] ??= {}, cells));
