let next = 0;
class Ids {
  get fresh() {
    return next++;
  }
}
export function f() {
  const ids = new Ids();
  return ids.fresh + ids.fresh;
}
console.log(f());
