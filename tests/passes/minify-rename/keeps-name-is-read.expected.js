(function(){function helper(){}console.log(helper.name)})();
