// A copy of a string is not made ahead of a branch that may never run.
// with: let-to-var
export function scan(input, count) {
  const text = `${input}`;
  for (let i = 0; i < count; i++) {
    if (i > 100) console.log(text.slice(1, 9));
  }
}
scan("abc", 2);
console.log("done");
