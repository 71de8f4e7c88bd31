export function f(kind) {
  switch (kind) {
    case 1:
      var name = "one";
      return name;
    case 2:
      name = "two";
      return name;
  }
  return name;
}
console.log(f(1), f(2), f(3));
