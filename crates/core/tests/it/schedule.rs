//! What holds of the optimizer as a whole: levels, switches, fuel, remarks, determinism, and compiling its own output.

use std::collections::BTreeSet;

use burnish_core::{Goal, Level, Options, Output, Remark, Settings, Tune, compile};

use crate::engine::{compiled, options, run};
use crate::passes::{for_each_fixture, optimizations};

const SAMPLE: &str = "const RATE = 2 * 3;
function scale(x, unused) { return x * RATE; }
export function total(list, cfg) {
  const step = cfg.step | 0;
  let sum = 0;
  for (let i = 0; i < list.length; i++) sum += scale(list[i], 0) * cfg.rate + step * step;
  return typeof step === 'number' ? sum : -1;
}
console.log(total([1, 2, 3], { rate: 2, step: 5 }));
";

fn optimized(settings: Settings) -> Output {
    compile(SAMPLE, &Options { optimizer: settings, ..options(Goal::Module, Level::O0) }).unwrap()
}

fn at(level: Level) -> Settings {
    Settings { level, ..Settings::default() }
}

fn scheduled(settings: Settings) -> BTreeSet<&'static str> {
    optimized(settings).report.passes.iter().map(|stats| stats.id).collect()
}

fn rewrites(output: &Output) -> u64 {
    output.report.passes.iter().map(|stats| stats.rewrites).sum()
}

#[test]
fn o0_runs_no_pass_and_o1_runs_five_and_the_linker() {
    assert_eq!(scheduled(at(Level::O0)), BTreeSet::new());
    let five = ["propagation", "pure-eval", "constant-folding", "peephole-algebraic", "control-flow-simplification"];
    assert_eq!(scheduled(at(Level::O1)), five.into_iter().chain(["module-linking"]).collect());
}

#[test]
fn each_level_for_speed_adds_to_the_one_below() {
    let [o1, o2, o3] = [Level::O1, Level::O2, Level::O3].map(|level| scheduled(at(level)));
    let from_o2 = [
        "cse-gvn",
        "object-construction",
        "array-construction",
        "inlining",
        "param-scalarization",
        "dead-store-elimination",
        "dead-param-elimination",
        "dead-code-elimination",
    ];
    assert!(o2.is_superset(&o1) && o2.is_superset(&from_o2.into()) && o3.is_superset(&o2));
    assert!(o3.contains("licm") && !o2.contains("licm"));
    assert_eq!(scheduled(Settings::default()), o2);
}

#[test]
fn only_os_runs_the_passes_for_size_and_it_copies_no_code() {
    let [o3, os] = [Level::O3, Level::Os].map(|level| scheduled(at(level)));
    assert_eq!(os.difference(&o3).collect::<Vec<_>>(), [&"arrow-conversion", &"member-renaming", &"minify-rename"]);
    assert!(os.is_disjoint(&["loop-unrolling", "loop-unswitching", "tail-duplication"].into()));
    assert_eq!(o3.union(&os).count(), optimizations().count());
}

#[test]
fn ts_typeof_adds_its_pass_from_o1() {
    let with_flag = |level| Settings { ts_typeof: true, ..at(level) };
    assert!(optimized(at(Level::O1)).code.contains("typeof"));
    assert!(!optimized(with_flag(Level::O1)).code.contains("typeof"));
    assert_eq!(scheduled(with_flag(Level::O0)), BTreeSet::new());
}

#[test]
fn enable_adds_one_pass_and_disable_wins() {
    let folding = || vec!["constant-folding".to_owned()];
    let enabled = Settings { enable: folding(), ..at(Level::O0) };
    assert_eq!(scheduled(enabled.clone()), ["constant-folding"].into());
    assert!(optimized(enabled.clone()).code.contains("RATE = 6"));
    assert!(optimized(Settings { disable: folding(), ..enabled }).code.contains("2 * 3"));
    assert!(!optimized(at(Level::O3)).code.contains("scale("));
    assert!(optimized(Settings { disable: vec!["inlining".into()], ..at(Level::O3) }).code.contains("scale("));
}

#[test]
fn fuel_counts_rewrites_and_each_prefix_of_them_is_right() {
    let (whole, expected) = (optimized(at(Level::O3)), run(SAMPLE, Goal::Module));
    let needed = rewrites(&whole);
    assert!(needed > 5);
    for fuel in 0..=needed + 1 {
        let output = optimized(Settings { fuel: Some(fuel), ..at(Level::O3) });
        assert_eq!(rewrites(&output), fuel.min(needed));
        assert_eq!(run(&output.code, Goal::Module), expected, "with {fuel}:\n{}", output.code);
        assert!(fuel < needed || output.code == whole.code);
    }
}

#[test]
fn fixtures_are_right_when_fuel_runs_out_halfway() {
    for_each_fixture(|fixture| {
        let mut options = fixture.at(Level::O3, Tune::QuickJs);
        options.optimizer.fuel = Some(rewrites(&compile(&fixture.source, &options).unwrap()) / 2);
        fixture.assert_behaves([compiled(&fixture.source, &options)]);
    });
}

#[track_caller]
fn assert_remark(pass: &str, applied: bool, message: &str, place: &str) {
    let remarks = optimized(Settings { remarks: true, ..at(Level::O3) }).report.remarks;
    let found: Vec<&Remark> = remarks.iter().filter(|remark| remark.message == message).collect();
    let [remark] = found[..] else { panic!("not once among {remarks:#?}") };
    let text = &SAMPLE[remark.span.start as usize..remark.span.end as usize];
    assert_eq!((remark.pass, remark.applied, text), (pass, applied, place));
}

#[test]
fn a_remark_says_what_was_done_and_where() {
    assert_remark("licm", true, "hoisted `step * step` out of its loop", "step * step");
}

#[test]
fn a_remark_says_why_not() {
    assert_remark("licm", false, "not hoisted: `cfg.rate` may run a getter", "cfg.rate");
}

#[test]
fn remarks_come_only_when_asked_for_and_change_nothing() {
    let (quiet, loud) = (optimized(at(Level::O3)), optimized(Settings { remarks: true, ..at(Level::O3) }));
    assert_eq!(quiet.report.remarks, []);
    assert_eq!(loud.code, quiet.code);
    assert_eq!(loud.report.remarks.iter().filter(|remark| remark.applied).count() as u64, rewrites(&quiet));
}

#[test]
fn output_and_remarks_are_the_same_on_another_thread() {
    for_each_fixture(|fixture| {
        let mut options = fixture.at(Level::O3, Tune::QuickJs);
        options.optimizer.remarks = true;
        let once = || compile(&fixture.source, &options).map(|output| (output.code, output.report.remarks)).unwrap();
        assert_eq!(std::thread::scope(|scope| scope.spawn(once).join().unwrap()), once());
    });
}

#[test]
fn a_large_file_comes_out_the_same_from_any_number_of_threads() {
    let copy = |number| {
        format!("all.push(() => {{ {} return total; }});\n", SAMPLE.replace("export", "").replace('2', number))
    };
    // The comment makes the file long enough to be given threads.
    let source = ["2", "7.5", "big"].map(copy).concat().repeat(30) + "//" + &" ".repeat(256 << 10);
    for level in [Level::O2, Level::O3, Level::Os] {
        let with = |threads| compiled(&source, &Options { threads, ..options(Goal::Module, level) });
        assert_eq!(with(4), with(1));
    }
}

#[test]
fn output_can_be_compiled_again() {
    for_each_fixture(|fixture| {
        let (fast, small) = (fixture.at(Level::O3, Tune::QuickJs), fixture.at(Level::Os, Tune::Generic));
        let twice = |(first, second)| compiled(&compiled(&fixture.source, first), second);
        fixture.assert_behaves([(&fast, &fast), (&fast, &small), (&small, &fast)].map(twice));
    });
}

#[test]
fn early_errors_are_the_same_from_any_number_of_threads() {
    let mistakes =
        ["let a; { var a; }", "break out;", "class A { f() { this.#x; } }", "'use strict'; with (a) {}", "a: a: ;"];
    for mistake in mistakes {
        let source = format!("/*{}*/ {mistake}", " ".repeat(1 << 18));
        let errors = |threads| compile(&source, &Options { threads, ..options(Goal::Script, Level::O2) }).unwrap_err();
        assert_eq!(errors(1), errors(2), "{mistake}");
    }
}

/// A large file gets less analysis under `keep_size` than a small one.
#[test]
fn fixtures_print_the_same_in_a_large_file_that_keeps_its_size() {
    let padding = format!("\n;globalThis.padding = [{}];", "0,".repeat(5000));
    for_each_fixture(|fixture| {
        let mut options = options(fixture.goal(), Level::O2);
        options.optimizer.keep_size = true;
        fixture.assert_behaves([compiled(&format!("{}{padding}", fixture.source), &options)]);
    });
}
