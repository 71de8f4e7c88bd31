Uint8Array.prototype.size = 0;
const sizes = new Map();
sizes.set("a", 1);
for (const size of sizes.values()) {
  console.log("number");
}
export {};
