// Sloppy code ignores a store to a function's own name, so the next store goes to the function.
var object = function f() { f = {}; f.a = 1; return f.a; };
var array = function f() { f = []; f[0] = 1; return f[0]; };
console.log(object(), array());
