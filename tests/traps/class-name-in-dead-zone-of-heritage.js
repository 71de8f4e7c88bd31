// A class's own name is not yet assigned in its heritage or its computed keys.
function main() {
  try { console.log(class A extends (typeof A, Object) {}.name); } catch (e) { console.log(e.name); }
  try { console.log(class B { [(typeof B, "key")]() {} }.name); } catch (e) { console.log(e.name); }
}
main();
