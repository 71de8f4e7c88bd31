// { "target": "es2022", "module": "commonjs" }
export = api;
function api() {}
namespace api { export const version = 1; }
Promise.resolve().then(() => console.log(module.exports.name, module.exports.version, module.exports.__esModule));
