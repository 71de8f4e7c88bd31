// Compresses and restores some bytes in fflate's workers. The argument is the path of its module.
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { promisify } from "node:util";

const fflate = createRequire(import.meta.url)(process.argv[2]);
const original = Uint8Array.from({ length: 200_000 }, (_, index) => ((index * index) >> 7) % 61);
const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");

for (const [pack, unpack] of [["gzip", "gunzip"], ["deflate", "inflate"], ["zlib", "unzlib"]]) {
  try {
    const packed = await promisify(fflate[pack])(original, { level: 6, mtime: 0 });
    const restored = await promisify(fflate[unpack])(packed);
    console.log(`${digest(restored) === digest(original) ? "ok" : "not ok"} ${pack} ${digest(packed)}`);
  } catch (error) {
    console.log(`not ok ${pack}: ${error.message}`);
  }
}
