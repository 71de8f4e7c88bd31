function f(unused = console.log("default")) {}
f();
export {};
