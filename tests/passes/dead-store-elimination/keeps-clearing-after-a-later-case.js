// The test of the last case runs before the body of `default`.
// with: -Os
globalThis.choose = function (key, ask) {
  var found;
  switch (key) {
    default:
      found = undefined;
      if (ask()) found = 1;
      console.log(found);
      break;
    case (found = ask(5)):
      console.log("five", found);
  }
};
choose(1, (value) => value);
