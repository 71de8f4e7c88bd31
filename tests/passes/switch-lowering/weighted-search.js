// The usual key is tried first, and the gap where the other usual values lie takes no test of a key.
// with: profile --tune=quickjs
// gone: switch
export function kind(code) {
  switch (code) {
    case 10: case 33: case 35: case 36: case 37: case 38: return "mark";
    case 91: case 92: case 93: case 123: case 125: return "bracket";
    case 126: return "tilde";
    default: return "text";
  }
}
let kinds = "";
for (let i = 0; i < 300; i++) kinds += kind(i % 2 ? 126 : 60 + (i % 30))[1];
console.log(kinds, [10, 38, 39, 91.5, 93, 125, 127, "10", NaN].map(kind).join());
