// Node's own zlib differs from one build of Node to the next, by up to 0.6% in size. A pinned library gives one answer everywhere.
import { gzip } from "pako";

export const gzipSize = (code) => gzip(code, { level: 9 }).length;
