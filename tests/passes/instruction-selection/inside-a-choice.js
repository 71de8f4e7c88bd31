// The last item of a sequence and the arms of a choice are tests too.
// with: --tune=quickjs
// gone: ||
export function count(codes) {
  let letters = 0, code;
  for (let i = 0; i < codes.length; i++) {
    if ((code = codes[i], code < 65 ? code === 36 : code < 91 || code === 95)) letters++;
  }
  return letters;
}
console.log(count([36, 48, 65, 92, 95, NaN]));
