export function build(proto, configure) {
  console.log("building");
  proto.add = function add(n) {
    return n + 1;
  };
  configure({ step: 1 });
  return proto;
}
var made = build({}, (options) => console.log(options.step));
console.log(made.add(1), made.add.name);
