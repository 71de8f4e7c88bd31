// A patched method sees every map that it is called on.
// with: heap-analysis
Map.prototype.values = () => ["text"];
const sizes = new Map();
sizes.set("a", 1);
for (const size of sizes.values()) console.log(typeof size);
