class Door{e$(){return 1}}class Lamp{t$(){return 2}}let lamp=new Lamp,both=new Proxy(new Door,{get:(door,key)=>door[key]??lamp[key]});console.log(both.e$(),both.t$());export{};
