// The handler never ran.
// with: profile
function digit(text, at) {
  var code = text.charCodeAt(at);
  if (code < 48 || code > 57) throw new Error("not a digit");
  return code - 48;
}
function pair(text) {
  return digit(text, 0) * 10 + digit(text, 1);
}
export function total(list) {
  var sum = 0;
  for (var i = 0; i < 300; i++) {
    try { sum += pair(list[i % list.length]); } catch { sum--; }
  }
  return sum;
}
console.log(total(["12", "34"]));
