//! `--profile-generate` and `--profile-use`.

use predicates::str::contains;
use rquickjs::{Context, Runtime};

use crate::project::Project;

pub const APP: &str = "function sum(count) {
  var total = 0;
  for (var i = 0; i < count; i++) total += i * i;
  return total;
}
function unused(first, second) { return first.concat(second).reverse(); }
sum(5000);
";

/// A project with `app.js`, and its profile in `runs/one.json`.
pub fn trained(source: &str) -> Project {
    let project = Project::with(&[("app.js", source), ("other/b.js", "report(1);")]);
    let code = project.output("app.js --profile-generate") + ";__burnishProfile()";
    let profile: String = Context::full(&Runtime::new().unwrap()).unwrap().with(|ctx| ctx.eval(code).unwrap());
    project.write("runs/one.json", profile);
    project
}

#[test]
fn it_says_how_much_of_the_file_matched() {
    let project = trained(APP);
    project.run("app.js --profile-use runs/one.json").success().stderr(contains("matches 3 of 3 functions in app.js"));
    project.write("app.js", APP.replace("reverse", "sort"));
    project.run("app.js --profile-use runs").success().stderr(contains("matches 2 of 3 functions in app.js (66%)"));
}

#[test]
fn files_may_have_a_byte_order_mark_and_either_line_ending() {
    let project = trained(APP);
    for name in ["app.js", "runs/one.json"] {
        project.write(name, format!("\u{FEFF}{}", project.read(name).replace('\n', "\r\n")));
    }
    project.run("app.js --profile-use runs").success().stderr(contains("3 of 3"));
}

#[test]
fn a_folder_of_inputs_needs_only_some_to_match() {
    let project = trained(APP);
    project.run("app.js other --out-dir out --profile-use runs").success().stderr(contains("3 of 4 functions"));
    project.run("other --out-dir out --profile-use runs").code(1).stderr(contains("matches nothing"));
}

#[test]
fn a_profile_that_cannot_be_used_is_an_error_that_names_the_cause() {
    let project = trained(APP);
    project.write("cut.json", &project.read("runs/one.json")[..50]);
    project.write("package.json", "{}");
    project.refuses("app.js -o a.js --profile-use cut.json", "cannot use the profile cut.json: it is damaged");
    project.refuses("app.js -o a.js --profile-use package.json", "neither a burnish profile nor V8 block coverage");
    project.refuses("app.js -o a.js --profile-use missing.json", "cannot read the profile missing.json");
    project.refuses("app.js -o a.js --profile-use other", "the folder other holds no profile");
    project.refuses("other/b.js -o a.js --profile-use runs", "the profile matches nothing in other/b.js");
    project.refuses("app.js -o runs/one.json --profile-use runs", "would overwrite the input");
}
