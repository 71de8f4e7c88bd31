// Methods that ignore their receiver become plain closures.
// with: let-to-var
// gone: counter.next()
export function twice(start) {
  const counter = {
    next() {
      return start++;
    },
  };
  return counter.next() + counter.next();
}
console.log(twice(3));
