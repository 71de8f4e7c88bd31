/*! A swarm of particles (test project). */
import { checked, checks } from "./checks.js";

import("./swarm.js").then((swarm) => {
  console.log("energy", swarm.simulate(checked(globalThis.STEPS ?? 200)), "checks", checks);
  try {
    swarm.simulate(-1);
  } catch (error) {
    console.log(error.stack);
  }
});
/*! The end (c). */
