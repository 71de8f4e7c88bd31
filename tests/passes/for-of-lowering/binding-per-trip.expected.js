export function f() {
  const names = ["a", "b"];
  const readers = [];
  var list = names;
  for (var i = 0; i < list.length; i++) {
    {
      const name = list[i];
      readers.push(() => name);
    }
  }
  return readers[0]() + readers[1]();
}
console.log(f());
