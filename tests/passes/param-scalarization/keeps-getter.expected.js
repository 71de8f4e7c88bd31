function twice(options) {
  return options.n + options.n;
}
console.log(twice({
  get n() {
    console.log("getter");
    return 1;
  }
}));
export {};
