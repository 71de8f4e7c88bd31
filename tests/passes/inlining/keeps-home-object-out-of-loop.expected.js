function child(parent) {
  return {
    __proto__: parent,
    get id() {
      return super.id;
    }
  };
}
export function f(out, n) {
  while (n--) {
    out.push(child({ id: n }));
  }
  return out;
}
console.log(f([], 2).map((it) => it.id));
