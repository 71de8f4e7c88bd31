export function f(kind) {
  var kind_1, kind_2;
  return [(kind_1 = kind, kind_1 === 1 || kind_1 === 2), (kind_2 = kind, !(kind_2 === 1 || kind_2 === 2))];
}
console.log(f(2), f("2"));
