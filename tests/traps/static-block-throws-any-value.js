// What a static block throws need not be an error.
function declared() {
  try { class A { static { throw 1; } } } catch (e) { if (e instanceof Error) return "error"; return "other"; }
}
function unnamed() {
  try { (class { static { throw 1; } }); } catch (e) { if (e instanceof Error) return "error"; return "other"; }
}
console.log(declared(), unnamed());
