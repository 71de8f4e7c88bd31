// The calls run their values in different orders.
// with: scalar-replacement destructuring
export function say(value) {
  console.log(value);
  return value;
}
function span(options) {
  return options.to - options.from;
}
console.log(span({ from: say(1), to: say(2) }), span({ to: say(4), from: say(3) }));
