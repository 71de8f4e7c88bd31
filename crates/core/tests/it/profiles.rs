//! Getting a profile, and reading it back onto the source.

use std::sync::Arc;

use burnish_core::*;
use serde_json::{Value as Json, json};

use crate::engine::{compiled, options, run};
use crate::passes::for_each_fixture;

const SAMPLE: &str = "function half(n) { if (n % 2) throw new Error('odd'); return n / 2 + n; }
function never(list) { return list.map(function (item) { return item.name + item.suffix; }); }
function total(step) {
  var sum = 0;
  for (var i = 0; i < 10; i++) try { sum += step(i); } catch (error) { sum--; }
  return sum;
}
console.log(total(half));
";

pub fn instrumented(source: &str, options: &Options) -> String {
    compiled(source, &Options { profiling: Profiling::Generate, ..options.clone() })
}

/// The profile that the documented global gives after a run. The global `training` is set during that run.
pub fn train(source: &str, options: &Options) -> String {
    let code = format!(
        "globalThis.training = true;\n{};\nconsole.log('profile:', __burnishProfile());",
        instrumented(source, options)
    );
    let printed = run(&code, options.goal.unwrap()).printed;
    printed.split("profile: ").nth(1).and_then(|rest| rest.lines().next()).expect("the program ends").to_owned()
}

pub fn using(texts: &[&str], options: &Options) -> Options {
    let mut profile = Profile::default();
    texts.iter().for_each(|text| profile.add(text).unwrap());
    Options { profiling: Profiling::Use(Arc::new(profile)), ..options.clone() }
}

fn script() -> Options {
    options(Goal::Script, Level::O0)
}

fn read(source: &str, texts: &[&str]) -> Output {
    compile(source, &using(texts, &script())).unwrap()
}

/// The count of the innermost code that starts with this text.
fn count(output: &Output, source: &str, text: &str) -> Option<f32> {
    let start = source.find(text).unwrap() as u32;
    output.counts.iter().rfind(|(span, _)| span.start == start).and_then(|&(_, count)| count)
}

fn assert_sample_counts(output: &Output, source: &str, runs: f32) {
    let expected =
        [("if (n", 10.0), ("throw", 5.0), ("return n", 5.0), ("return list", 0.0), ("sum--", 5.0), ("return sum", 1.0)];
    for (text, times) in expected {
        assert_eq!(count(output, source, text), Some(times * runs), "{text}");
    }
}

#[test]
fn instrumented_fixtures_behave_and_so_do_they_with_their_profiles() {
    for_each_fixture(|fixture| {
        let options = fixture.at(Level::O3, Tune::QuickJs);
        let profile = train(&fixture.source, &options);
        let guided = compiled(&fixture.source, &using(&[profile.as_str(); 200], &options));
        fixture.assert_behaves([instrumented(&fixture.source, &options), guided]);
    });
}

#[test]
fn blocks_are_counted_and_runs_add_up() {
    let profile = train(SAMPLE, &script());
    assert_sample_counts(&read(SAMPLE, &[&profile]), SAMPLE, 1.0);
    assert_sample_counts(&read(SAMPLE, &[&profile, &format!("{profile}\n{profile}\n")]), SAMPLE, 3.0);
}

/// Users keep their profiles, so the stored file is never written again. It is of one run of `SAMPLE`.
#[test]
fn a_profile_of_the_first_format_still_matches_whole() {
    let stored = include_str!("../profiles/version-1.jsonl");
    let output = read(SAMPLE, &[stored]);
    assert_sample_counts(&output, SAMPLE, 1.0);
    assert_eq!(output.profile_match.map(|found| (found.matched, found.functions)), Some((5, 5)));
    let guided = |profile| compiled(SAMPLE, &using(&[profile; 200], &options(Goal::Script, Level::O3)));
    assert_eq!(guided(stored), guided(&train(SAMPLE, &script())));
}

#[test]
fn callees_types_and_throws_are_recorded() {
    let profile: Json = serde_json::from_str(&train(SAMPLE, &script())).unwrap();
    let functions = profile["functions"].as_object().unwrap();
    let with_counts = |counts: Json| functions.iter().find(|(_, record)| record["counts"] == counts).unwrap();
    let ((half, of_half), (_, of_total)) = (with_counts(json!([10, 5])), with_counts(json!([1, 5, 10])));
    assert_eq!(of_half["types"], json!([1]));
    assert_eq!((&of_total["calls"], &of_total["catches"]), (&json!([[0, half, 10]]), &json!([[0, half, 5]])));
}

#[test]
fn an_edit_costs_only_the_edited_function_its_data() {
    let (profile, edited) = (train(SAMPLE, &script()), format!("\n\n{}", SAMPLE.replace("sum--", "sum -= 2")));
    let output = read(&edited, &[&profile]);
    let found = output.profile_match.unwrap();
    assert_eq!((found.matched, found.functions, found.is_related), (4, 5, true));
    assert_eq!((count(&output, &edited, "throw"), count(&output, &edited, "sum -=")), (Some(5.0), None));
}

#[test]
fn line_endings_and_indentation_do_not_matter() {
    let saved = SAMPLE.replace('\n', "\r\n").replace("  ", "\t");
    assert_sample_counts(&read(&saved, &[&train(SAMPLE, &script())]), &saved, 1.0);
}

#[test]
fn another_program_does_not_match() {
    assert!(!read("console.log(function () {});", &[&train(SAMPLE, &script())]).profile_match.unwrap().is_related);
}

#[test]
fn a_function_under_with_is_matched_but_not_taken_to_be_cold() {
    let source = "with ({}) (function () { console.log(1); })();";
    let output = read(source, &[&train(source, &script())]);
    assert!(output.profile_match.unwrap().is_related && output.counts.iter().all(|(_, count)| count.is_none()));
}

#[test]
fn an_instrumented_function_can_be_sent_as_text_and_stays_es5() {
    let code = instrumented("console.log(function (f, n) { return n > 0 && f(n * n); });", &script());
    assert_eq!(lower_source(&code, &script()).unwrap().edition, Edition::Es5);
    let text = run(&code, Goal::Script).printed;
    assert_eq!(run(&format!("console.log(({text})(String, 3));"), Goal::Script).printed, "9\n");
}

#[test]
fn a_function_sent_as_text_can_call_its_closures_and_catch_its_errors() {
    let source =
        "console.log(function (visit, n) { try { throw visit(function () { return n; }); } catch (e) { return e; } });";
    let text = run(&instrumented(source, &script()), Goal::Script).printed;
    assert_eq!(run(&format!("console.log(({text})((f) => f(), 3));"), Goal::Script).printed, "3\n");
}

/// V8's coverage of `source`, with offsets that are ahead by `shift`.
fn coverage(source: &str, shift: usize) -> Json {
    let offset = |at: usize| source[..at].encode_utf16().count() + shift;
    let range = |from: &str, to: &str, count: u32| {
        let (start, end) = (source.find(from).unwrap(), source.find(to).unwrap() + to.len());
        json!({ "startOffset": offset(start), "endOffset": offset(end), "count": count })
    };
    let whole = json!({ "startOffset": 0, "endOffset": offset(source.len()), "count": 1 });
    let functions = [
        vec![whole],
        vec![range("function half", "+ n; }", 10), range("throw", "+ n; ", 5)],
        vec![range("function never", "}); }", 0)],
        vec![range("function total", "sum;\n}", 1), range("try", "--; }", 10), range("catch", "--; }", 5)],
    ];
    let functions = functions.map(|ranges| json!({ "functionName": "", "ranges": ranges }));
    json!([{ "url": "node:fs", "functions": [] }, { "url": "file:///app/input.js", "functions": functions }])
}

#[test]
fn v8_coverage_gives_the_same_counts() {
    let source = format!("// \u{1F600} \u{E9}\n{SAMPLE}");
    let (playwright, node) = (coverage(&source, 0), json!({ "result": coverage(&source, 1) }));
    assert_sample_counts(&read(&source, &[&playwright.to_string(), &node.to_string()]), &source, 2.0);
}

#[test]
fn coverage_of_calls_alone_is_not_taken_for_that_of_blocks() {
    let mut document = coverage(SAMPLE, 0);
    let count_only_calls = |function: &mut Json| {
        function["isBlockCoverage"] = json!(false);
        function["ranges"].as_array_mut().unwrap().truncate(1);
    };
    document[1]["functions"].as_array_mut().unwrap()[2..].iter_mut().for_each(count_only_calls);
    let output = read(SAMPLE, &[&document.to_string()]);
    assert_eq!(output.profile_match.map(|found| (found.matched, found.functions)), Some((4, 5)));
    assert_eq!((count(&output, SAMPLE, "throw"), count(&output, SAMPLE, "sum--")), (Some(5.0), None));

    document[1]["functions"].as_array_mut().unwrap().iter_mut().for_each(count_only_calls);
    assert_eq!(Profile::default().add(&document.to_string()), Err(ProfileError::NoBlocks));
}

#[test]
fn stale_coverage_is_told_by_its_ranges() {
    let found = read(&format!("var added;{SAMPLE}"), &[&coverage(SAMPLE, 0).to_string()]).profile_match.unwrap();
    assert!(found.has_stale_coverage && !found.is_related);
}

#[test]
fn what_is_no_profile_is_refused_with_its_cause() {
    let refusal = |text: &str| Profile::default().add(text).unwrap_err();
    assert_eq!(refusal(" \n"), ProfileError::Empty);
    assert_eq!(refusal(r#"{"name":"app"}"#), ProfileError::Unknown);
    assert_eq!(refusal(r#"{"burnishProfile":7}"#), ProfileError::Version("7".into()));
    assert_eq!(refusal(r#"[{"url":"a.js","ranges":[],"text":""}]"#), ProfileError::NoCounts);
    assert!(refusal(&train(SAMPLE, &script())[..60]).to_string().contains("damaged, or no profile: EOF"));
    let negative = r#"{"burnishProfile":1,"functions":{"a":{"counts":[-1]}}}"#;
    assert!(refusal(negative).to_string().contains("-1"));
}
