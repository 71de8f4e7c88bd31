function f({ unused }) {}
try {
  f(null);
} catch (error) {
  console.log(error.name);
}
export {};
