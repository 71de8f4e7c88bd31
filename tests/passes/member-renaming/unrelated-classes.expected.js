class Door{e$(){return 1}}class Gate extends Door{t$(){return 2}}class Lamp{e$(){return 3}}let gate=new Gate;console.log(gate.e$(),gate.t$(),new Lamp().e$());export{};
