export function f() {
  const names = ["a", "b"];
  const readers = [];
  var names_1 = names;
  for (var i = 0; i < names_1.length; i++) {
    {
      const name = names_1[i];
      readers.push(() => name);
    }
  }
  return readers[0]() + readers[1]();
}
console.log(f());
