// When a copy of a variable to itself goes, its readers see the store before it.
function opaque(x) { return x; }
function direct() { var v = opaque(1); v = v; return v; }
function folded() { var v = [1]; v = v ?? 2; return v; }
function chosen(c) { let v = c ? 2 : 0; v = v; return v; }
console.log(direct(), folded()[0], chosen(1));
