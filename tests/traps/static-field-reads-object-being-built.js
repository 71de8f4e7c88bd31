// A static initializer reads the variable, so the class cannot move before its store.
function stored() { const o = {}; o.C = class { static x = o; }; return o.C.x === o; }
function between() { var o = {}; var C = class { static x = o; }; o.y = 1; return [C.x === o, C.x === o]; }
console.log(stored(), between().join());
