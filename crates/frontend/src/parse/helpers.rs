//! The few functions that compiled TypeScript calls. A file carries those it uses, so it needs no runtime package.
//!
//! Those for classes are written in ES2015, as a class is. The others are written in ES5, to suit any `--target`.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Helper {
    pub name: &'static str,
    /// A declaration of the function `$0`.
    pub source: &'static str,
}

/// Applies experimental class decorators. `Reflect.decorate` is how metadata libraries take this over.
pub const DECORATE_CLASS: Helper = Helper {
    name: "decorateClass",
    source: r#"function $0(decorators, target) {
        if (typeof Reflect.decorate === "function") return Reflect.decorate(decorators, target, void 0, void 0);
        while (decorators.length > 0) {
            const decorator = decorators.pop();
            if (decorator) target = decorator(target) || target;
        }
        return target;
    }"#,
};

/// Applies experimental member decorators. A field has no descriptor unless one of them returns it one.
pub const DECORATE_MEMBER: Helper = Helper {
    name: "decorateMember",
    source: r#"function $0(decorators, owner, key, isField) {
        let descriptor = isField ? void 0 : Object.getOwnPropertyDescriptor(owner, key);
        if (typeof Reflect.decorate === "function") descriptor = Reflect.decorate(decorators, owner, key, descriptor);
        else while (decorators.length > 0) {
            const decorator = decorators.pop();
            if (decorator) descriptor = decorator(owner, key, descriptor) || descriptor;
        }
        if (descriptor) Object.defineProperty(owner, key, descriptor);
    }"#,
};

pub const DECORATE_PARAMETER: Helper = Helper {
    name: "decorateParameter",
    source: "function $0(decorator, position) {
        return (owner, key) => { decorator(owner, key, position); };
    }",
};

/// A decorator that records a type, if a metadata library is loaded.
pub const RECORD_TYPE: Helper = Helper {
    name: "recordType",
    source: r#"function $0(key, type) {
        return typeof Reflect.metadata === "function" ? Reflect.metadata(key, type) : void 0;
    }"#,
};

/// Applies standard decorators to `owner[about.name]`, and adds their initializers to `added`.
///
/// Returns the final descriptor, and a function that passes a field's first value through the decorators.
pub const APPLY_DECORATORS: Helper = Helper {
    name: "applyDecorators",
    source: r#"function $0(decorators, about, owner, added) {
        const kind = about.kind, part = kind === "getter" ? "get" : kind === "setter" ? "set" : "value";
        const descriptor = kind === "field" ? {} : Object.getOwnPropertyDescriptor(owner, about.name), steps = [];
        const callable = (value) => {
            if (typeof value !== "function") throw new TypeError("A decorator gave something other than a function");
            return value;
        };
        while (decorators.length > 0) {
            let running = true;
            const context = Object.assign({}, about);
            if (about.access) context.access = Object.assign({}, about.access);
            context.addInitializer = (initializer) => {
                if (!running) throw new TypeError("addInitializer was called after its decorator returned");
                added.push(callable(initializer));
            };
            const decorator = decorators.pop();
            const result = decorator(
                kind === "accessor" ? { get: descriptor.get, set: descriptor.set } : descriptor[part], context);
            running = false;
            if (result === void 0) continue;
            if (kind === "field") steps.unshift(callable(result));
            else if (kind !== "accessor") descriptor[part] = callable(result);
            else {
                if (typeof result !== "object" || !result) throw new TypeError("A decorator gave no accessor object");
                const { get, set, init } = result;
                if (get !== void 0) descriptor.get = callable(get);
                if (set !== void 0) descriptor.set = callable(set);
                if (init !== void 0) steps.unshift(callable(init));
            }
        }
        if (kind !== "field") Object.defineProperty(owner, about.name, descriptor);
        const initialize = (self, first) => steps.reduce((value, step) => step.call(self, value), first);
        return { descriptor, initialize, added };
    }"#,
};

pub const RUN_INITIALIZERS: Helper = Helper {
    name: "runInitializers",
    source: "function $0(self, initializers) {
        for (const initializer of initializers) initializer.call(self);
    }",
};

/// Converts a computed key once, where it is needed more than once.
pub const TO_KEY: Helper =
    Helper { name: "toKey", source: "function $0(value) { return Reflect.ownKeys({ [value]: 0 })[0]; }" };

/// Makes what `require` returned look like a module's namespace, with a CommonJS module as its default export.
pub const AS_NAMESPACE: Helper = Helper {
    name: "asNamespace",
    source: r#"function $0(required) {
        if (required && required.__esModule) return required;
        var namespace = {};
        Object.getOwnPropertyNames(Object(required)).forEach(function (key) {
            if (key === "default") return;
            Object.defineProperty(namespace, key, { enumerable: true, get: function () { return required[key]; } });
        });
        return Object.defineProperty(namespace, "default", { enumerable: true, value: required });
    }"#,
};

pub const WITH_DEFAULT: Helper = Helper {
    name: "withDefault",
    source: "function $0(required) { return required && required.__esModule ? required : { default: required }; }",
};

/// Node finds re-exports by the name `__exportStar`, which is this one's once it has its leading underscore.
pub const EXPORT_STAR: Helper = Helper {
    name: "_exportStar",
    source: r#"function $0(required, target) {
        function forward(key) {
            Object.defineProperty(target, key, { enumerable: true, get: function () { return required[key]; } });
        }
        for (var key in required) {
            if (key !== "default" && !Object.prototype.hasOwnProperty.call(target, key)) forward(key);
        }
    }"#,
};

/// Does at run time what `typescript::extensions` does to a specifier that is written out.
pub const COMPILED_PATH: Helper = Helper {
    name: "compiledPath",
    source: r#"function $0(path) {
        if (typeof path !== "string" || !/^\.\.?\//.test(path) || /\.d(\.[^./]+)?\.[cm]?ts$/i.test(path)) return path;
        return path.replace(/\.([cm]?)ts$|\.tsx$/i, function (_, kind) {
            return "." + (kind || "").toLowerCase() + "js";
        });
    }"#,
};
