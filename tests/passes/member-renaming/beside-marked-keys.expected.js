class Dictionary{t$(key){this["$"+key]=1}e$(key){return"$"+key in this}}let words=new Dictionary;for(let letter of"etnr")console.log(words.e$(letter)),words.t$(letter);export{};
