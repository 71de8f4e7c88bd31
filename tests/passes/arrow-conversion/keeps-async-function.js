// Hermes 0.12 would refuse the arrow.
// with: -Os
async function load(value) { console.log(await value); }
load(1);
load(2);
