// Means and table rows for the reports.
export const geomean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const row = (name, cells) => console.log(name.padEnd(24) + cells.map((cell) => String(cell).padStart(14)).join(""));
