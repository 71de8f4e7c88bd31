// { "target": "es2022" }
const key = (name: string) => name;
class Fields { plain = () => {}; [key("computed")] = () => {}; static shared = function () {}; }
const Made = class { [key("a")] = 1; };
console.log(new Fields().plain.name, (new Fields() as any).computed.name, Fields.shared.name, Made.name);
