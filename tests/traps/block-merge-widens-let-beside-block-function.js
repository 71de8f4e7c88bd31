// The `let` stops the inner function from making a `var`, and must itself stay in its block.
function opaque(x) { return x; }
globalThis.g = 5;
function readsGlobal() { { let g = 1; { function g() {} console.log(opaque(g).name); } } return g; }
function readsNothing() { { let h = opaque(1); console.log(h); { function h() {} console.log(h.name); } } return typeof h; }
console.log(readsGlobal());
console.log(readsNothing());
