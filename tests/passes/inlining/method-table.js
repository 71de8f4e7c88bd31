// A function that is named once is written there, and keeps its name.
// with: -Os let-to-var
// gone: proto.add=add
// new: configure({step:1})
export function build(proto, configure) {
  function add(n) { return n + 1; }
  const defaults = { step: 1 };
  console.log("building");
  proto.add = add;
  configure(defaults);
  return proto;
}
const made = build({}, (options) => console.log(options.step));
console.log(made.add(1), made.add.name);
