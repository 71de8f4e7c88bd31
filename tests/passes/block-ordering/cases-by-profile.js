// The commonest case comes first, with the cases that fall into it.
// with: profile
// new: switch (op) { case "d": n++; case "e":
export function run(op, n) {
  switch (op) {
    case "a": return 1;
    default: return -1;
    case "b": return 2;
    case "c": return 3;
    case "d": n++;
    case "e": n *= 2;
  }
  return n;
}
let sum = 0;
for (let i = 0; i < 300; i++) sum += run(i % 20 ? "e" : "abcdf"[i / 20 % 5], i);
console.log(sum);
