async function load(value){console.log(await value)}load(1),load(2);export{};
