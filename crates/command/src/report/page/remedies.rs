//! What a user can do about each kind of missed optimization.

pub struct Remedy {
    /// Substrings of the remarks that this remedy applies to.
    causes: &'static [&'static str],
    /// The likely gain each time that the code runs, where removing a call is 1. It is used only to order the changes.
    pub weight: f64,
    pub advice: &'static str,
}

/// The weight of a cause that slows the whole file, however seldom its own code runs.
pub const WHOLE_FILE: f64 = f64::INFINITY;
const OBJECT: f64 = 2.0;
const CALL: f64 = 1.0;
const LOAD: f64 = 0.25;

const fn remedy(causes: &'static [&'static str], weight: f64, advice: &'static str) -> Remedy {
    Remedy { causes, weight, advice }
}

const REMEDIES: &[Remedy] = &[
    remedy(
        &["may change any property of"],
        WHOLE_FILE,
        "If this is a polyfill, load it as a separate script. \
         Otherwise write out the names of the properties that it sets.",
    ),
    remedy(
        &["other files can reach it"],
        OBJECT,
        "Keep it out of exports and globals, and export functions that return plain values or copies.",
    ),
    remedy(
        &["meets too many other objects"],
        OBJECT,
        "Give the objects of the hot code their own variables, fields and helpers.",
    ),
    remedy(
        &["to code that is not known"],
        OBJECT,
        "Pass only the fields that are needed, or a copy. If the callee is in another chunk, bundle the two together.",
    ),
    remedy(
        &["extends what is not known"],
        OBJECT,
        "Extend a class of the same bundle directly, and not a mixin or a built-in.",
    ),
    remedy(&["has a member that is not modelled"], OBJECT, "Give the class's members plain names, and no decorators."),
    remedy(
        &["may be any string"],
        OBJECT,
        "If the keys come from data, use a `Map`. Otherwise write them as constants.",
    ),
    remedy(
        &["stores it where other code can reach it"],
        OBJECT,
        "Keep it in a variable or an object that is not exported, and store a copy here.",
    ),
    remedy(
        &["is too large", "would make its caller too large", "has many locals"],
        CALL,
        "Move the callee's rare paths into a function of their own, so that the rest is small enough to inline.",
    ),
    remedy(
        &["can suspend"],
        CALL,
        "Move the work that never waits or yields into a plain function, and call that here.",
    ),
    remedy(&["is recursive"], CALL, "Write the recursion as a loop, or test for its base case before the call."),
    remedy(&["uses `arguments`"], CALL, "Use named parameters, or a rest parameter."),
    remedy(&["has its own `this`"], CALL, "Pass the object as a parameter."),
    remedy(&["differs from its caller in strictness"], CALL, "Make both functions strict, as they are in a module."),
    remedy(
        &["makes closures that need a scope", "mostly makes closures"],
        CALL,
        "Declare the callee's inner functions outside it, and pass them what they use.",
    ),
    remedy(
        &["may be called before it is assigned"],
        CALL,
        "Define the callee once, above its caller. \
         If the caller is an exported `function`, make it a `const`, which an import cycle cannot run early.",
    ),
    remedy(&["has a spread or a computed name"], CALL, "Write out the arguments and the name of the method."),
    remedy(
        &["is bound to its place by"],
        CALL,
        "Move the `eval`, `with` or directive into a function that is not hot.",
    ),
    remedy(&["runs too many different functions"], CALL, "Give the commonest kind of receiver a call of its own."),
    remedy(
        &["may be sent to a worker as text"],
        CALL,
        "Export a wrapper and not the caller itself. For a finished application, promise `whole-program`.",
    ),
    remedy(&["is annotated so"], CALL, "Remove the `__NOINLINE__` annotation."),
    remedy(
        &["must keep its stack frame"],
        CALL,
        "Turn off `--keep-frames`, and read stack traces through the map's scopes.",
    ),
    remedy(
        &["needs statements, and they cannot run"],
        CALL,
        "Store the result in a variable, in a statement of its own.",
    ),
    remedy(
        &["may run a getter", "may change in the loop", "may run `valueOf`"],
        LOAD,
        "If its value is the same on every trip, put it in a constant before the loop.",
    ),
    remedy(&["may see the object half built"], LOAD, "Write the property in the object literal."),
];

impl Remedy {
    pub fn of(message: &str) -> Option<&'static Self> {
        REMEDIES.iter().find(|remedy| remedy.causes.iter().any(|cause| message.contains(cause)))
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn text_under(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap(),
        }
    }

    /// A remark that is reworded would otherwise lose its remedy unnoticed.
    #[test]
    fn each_cause_is_in_a_remark_of_some_pass() {
        let passes = text_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../passes/src"));
        let lost: Vec<_> = REMEDIES.iter().flat_map(|it| it.causes).filter(|cause| !passes.contains(**cause)).collect();
        assert!(lost.is_empty(), "{lost:?}");
    }
}
