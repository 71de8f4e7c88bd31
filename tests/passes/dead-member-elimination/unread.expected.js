class Worker {
  load = 2;
}
const job = { id: 1 };
job, console.log("starting");
console.log(job.id, new Worker().load);
export {};
