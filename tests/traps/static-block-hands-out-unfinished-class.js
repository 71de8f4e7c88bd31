// The closure sees the class without the fields that come after the block.
function main() {
  try { class A { static { throw () => typeof A.b; } static b = 1; } } catch (read) { return read(); }
}
console.log(main());
