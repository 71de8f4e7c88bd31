// An array and a regular expression move into the branches that use them.
// with: -Os
// gone: fallback
// new: text.split(/[,;]/)
export function fields(text, use) {
  const separator = /[,;]/;
  const fallback = ["none"];
  if (text) use(text.split(separator));
  else use(fallback);
}
for (const text of ["a,b;c", ""]) fields(text, (list) => console.log(list.join("|")));
