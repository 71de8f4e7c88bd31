function f(read) {
  function get() {
    return read ? late : "skipped";
  }
  const first = get();
  let late = [read];
  return first;
}
console.log(f(0), f(false));
export {};
