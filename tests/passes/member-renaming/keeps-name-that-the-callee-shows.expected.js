(function(){function Task(){this.done=!1}Task.prototype={ownTitle(){return arguments.callee.name}},console.log((globalThis.task=new Task).ownTitle())})();
