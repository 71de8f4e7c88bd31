let shared = 1;
console.log(shared, "shared" in globalThis);
