globalThis.choose=function(key,ask){switch(key){default:var found=void 0;ask()&&(found=1),console.log(found);break;case found=ask(5):console.log("five",found)}},choose(1,value=>value);export{};
