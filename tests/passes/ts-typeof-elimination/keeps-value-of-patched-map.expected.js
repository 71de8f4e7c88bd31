Map.prototype.values = () => ["text"];
const sizes = new Map();
sizes.set("a", 1);
for (const size of sizes.values()) {
  console.log(typeof size);
}
export {};
