class Dictionary{e$(key){this["$"+key]=1}t$(key){return"$"+key in this}}let words=new Dictionary;for(let letter of"etnr")console.log(words.t$(letter)),words.e$(letter);export{};
