// The default runs code.
function f(unused = console.log("default")) {}
f();
