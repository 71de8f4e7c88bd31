// Nothing reads `note`, `started` or `spare`.
// with: heap-analysis
// gone: note
// gone: started
// gone: spare
class Worker { spare = 0; load = 2; }
const job = { id: 1, note: "left over" };
job.started = console.log("starting");
console.log(job.id, new Worker().load);
