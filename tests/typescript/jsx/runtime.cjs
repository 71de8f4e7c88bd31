exports.jsx = exports.jsxs = exports.jsxDEV = (tag, props, key) => `${tag}(${props.children}, ${key})`;
exports.Fragment = "Fragment";
