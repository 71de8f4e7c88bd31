//! The one table of standard built-ins.
//!
//! A row says since when a built-in exists, and what it does: a [`Model`] of its effects and its result, a function
//! that evaluates it on constants, and the [`Operation`](Op) by which the points-to analyses follow objects through it.

use burnish_ir::Edition::{self, *};
use burnish_ir::Value;

use super::Usage::{self, Absent, Ignores, Inspects, ToNumber, ToString};
use super::operation::Callback::{Compare, Find, Reduce, Visit};
use super::operation::Change::{Append, Rearrange, Remove};
use super::operation::Items::{self, *};
use super::operation::{Arguments, Gives, Operation as Op, Search, Signature};
use super::{Model, Operands, Returns as R, math, numbers, strings, uri};

type Evaluator = fn(Operands<'_>) -> Option<Value>;

pub(super) struct Entry {
    pub path: &'static str,
    pub since: Edition,
    pub call: Option<Model>,
    pub construct: Option<Model>,
    pub evaluate: Option<Evaluator>,
    pub operation: Op,
}

const fn object(path: &'static str, since: Edition) -> Entry {
    Entry { path, since, call: None, construct: None, evaluate: None, operation: Op::Unknown }
}

const fn function(path: &'static str, since: Edition, call: Model) -> Entry {
    Entry { call: Some(call), ..object(path, since) }
}

const fn opaque_method(path: &'static str, since: Edition, returns: R) -> Entry {
    function(path, since, Model::opaque_method(returns))
}

impl Entry {
    const fn does(self, operation: Op) -> Self {
        Self { operation, ..self }
    }

    const fn acts(self, signature: Signature) -> Self {
        self.does(Op::Method(signature))
    }

    const fn with_new(self, model: Model) -> Self {
        Self { construct: Some(model), ..self }
    }

    const fn folds(self, evaluate: Evaluator) -> Self {
        Self { evaluate: Some(evaluate), ..self }
    }
}

const fn method(arguments: &'static [Usage], returns: R) -> Model {
    Model::of(arguments, returns).method()
}

/// The receiver of a method that throws on any other type.
fn own<'a>(call: Operands<'a>, type_name: &str) -> Option<&'a Value> {
    (call.this.type_of() == type_name).then_some(call.this)
}

const TYPE_TEST: Model = Model::of(&[Inspects], R::Boolean);
const PARSE_FLOAT: Model = Model::of(&[ToString], R::Number);
const PARSE_INT: Model = Model::of(&[ToString, ToNumber], R::Number);
const URI_CODING: Model = Model::of(&[ToString], R::String).throwing();
const UNARY_MATH: Model = Model::of(&[ToNumber], R::Number);
const NUMBER_FORMAT: Model = method(&[ToNumber], R::String).throwing();
const BIGINT_WRAP: Model = Model::of(&[ToNumber, ToString], R::BigInt).throwing();
const FROM_CODES: Model = Model::variadic(ToNumber, R::String);
const STRING_MAP: Model = method(&[], R::String);
const STRING_TEST: Model = method(&[ToString, ToNumber], R::Boolean);
const STRING_SEARCH: Model = method(&[ToString, ToNumber], R::Int32);
const STRING_RANGE: Model = method(&[ToNumber, ToNumber], R::String);
const STRING_PAD: Model = method(&[ToNumber, ToString], R::String).throwing();
const STRING_REPLACE: Model = method(&[ToString, ToString], R::Any);
const TO_OBJECT: Model = Model { allocates: true, ..Model::of(&[Inspects], R::Any) };
const NEEDS_NEW: Model = Model::variadic(Ignores, R::Any).throwing();
const NEW_ARRAY: Model = Model::variadic(Inspects, R::Array).throwing();
const NEW_TYPED_ARRAY: Model = Model::of(&[ToNumber], R::Object).throwing();
const NEW_ERROR: Model = Model::of(&[ToString, Absent], R::Error);

const fn from(start: u8) -> Arguments {
    Arguments { start, end: None }
}

const fn range(start: u8, end: u8) -> Arguments {
    Arguments { start, end: Some(end) }
}

const fn array(items: Items) -> Signature {
    Signature::giving(Gives::Array(items))
}

const fn iterator(items: Items) -> Signature {
    Signature::giving(Gives::Iterator(items))
}

const QUERY: Signature = Signature::giving(Gives::Primitive);
const SEARCH: Signature = QUERY.converting(range(1, 2));
const VISIT: Signature = QUERY.calling(Visit);
const DELETE: Signature = QUERY.changing(Remove);
const JOIN: Signature = Signature { converts_elements: true, ..QUERY.converting(range(0, 1)) };
const ELEMENT: Signature = Signature::giving(Gives::Element);
const TAKE: Signature = ELEMENT.changing(Remove);
const SLICE: Signature = array(Section).converting(range(0, 2));
const VIEW: Signature = Signature::giving(Gives::View).converting(range(0, 2));
const TYPED_MAP: Signature = Signature::giving(Gives::View).calling(Visit);
const REDUCE: Signature = Signature::giving(Gives::Total).calling(Reduce);
const IN_PLACE: Signature = Signature::giving(Gives::Receiver).changing(Rearrange);
const ADD: Signature = Signature::giving(Gives::Receiver).changing(Append);
const ADD_KEY: Signature = Signature { keeps_key: true, ..ADD.keeping(range(0, 1)) };
const PUT: Signature = Signature { keeps_key: true, ..ADD.keeping(range(1, 2)) };

/// Functions that have an operation but no row, so that no pass names or moves them: by holder and key.
#[rustfmt::skip]
pub const UNLISTED: &[(&str, &[&str], Op)] = &[
    ("globalThis", &["eval"], Op::Eval),
    ("globalThis", &["Blob", "btoa"], Op::StringifyArguments),
    ("Function.prototype", &["toString"], Op::Stringify),
    ("Object.prototype", &["__defineGetter__", "__defineSetter__"], Op::DefineAccessor),
    ("Object.prototype", &["__lookupGetter__"], Op::LookUpGetter),
    ("Error", &["captureStackTrace"], Op::Inspect),
    ("Array.prototype", &["@@iterator"], Op::Method(iterator(Elements))),
    ("Map.prototype", &["@@iterator"], Op::Method(iterator(Entries))),
    ("Set.prototype", &["@@iterator"], Op::Method(iterator(Elements))),
];

#[rustfmt::skip]
pub(super) const TABLE: &[Entry] = &[
    // The global object and its functions.
    object("globalThis", Es2020),
    function("isFinite", Es5, Model::of(&[ToNumber], R::Boolean))
        .folds(|call| Some(call.number(0)?.is_finite().into())),
    function("isNaN", Es5, Model::of(&[ToNumber], R::Boolean)).folds(|call| Some(call.number(0)?.is_nan().into())),
    function("parseFloat", Es5, PARSE_FLOAT).folds(numbers::parse_float),
    function("parseInt", Es5, PARSE_INT).folds(numbers::parse_int),
    function("decodeURI", Es5, URI_CODING).folds(uri::decode),
    function("decodeURIComponent", Es5, URI_CODING).folds(uri::decode_component),
    function("encodeURI", Es5, URI_CODING).folds(uri::encode).does(Op::StringifyArguments),
    function("encodeURIComponent", Es5, URI_CODING).folds(uri::encode_component).does(Op::StringifyArguments),
    // Math.
    object("Math", Es5),
    function("Math.abs", Es5, UNARY_MATH).folds(|call| math::exact(call, f64::abs)),
    function("Math.ceil", Es5, UNARY_MATH).folds(|call| math::exact(call, f64::ceil)),
    function("Math.floor", Es5, UNARY_MATH).folds(|call| math::exact(call, f64::floor)),
    function("Math.fround", Es2015, UNARY_MATH).folds(|call| math::exact(call, math::fround)),
    function("Math.round", Es5, UNARY_MATH).folds(|call| math::exact(call, math::round)),
    function("Math.sign", Es2015, UNARY_MATH).folds(|call| math::exact(call, math::sign)),
    function("Math.sqrt", Es5, UNARY_MATH).folds(|call| math::exact(call, f64::sqrt)),
    function("Math.trunc", Es2015, UNARY_MATH).folds(|call| math::exact(call, f64::trunc)),
    function("Math.acos", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::acos)),
    function("Math.acosh", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::acosh)),
    function("Math.asin", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::asin)),
    function("Math.asinh", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::asinh)),
    function("Math.atan", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::atan)),
    function("Math.atanh", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::atanh)),
    function("Math.cbrt", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::cbrt)),
    function("Math.cos", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::cos)),
    function("Math.cosh", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::cosh)),
    function("Math.exp", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::exp)),
    function("Math.expm1", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::exp_m1)),
    function("Math.log", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::ln)),
    function("Math.log10", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::log10)),
    function("Math.log1p", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::ln_1p)),
    function("Math.log2", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::log2)),
    function("Math.sin", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::sin)),
    function("Math.sinh", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::sinh)),
    function("Math.tan", Es5, UNARY_MATH).folds(|call| math::approximate(call, f64::tan)),
    function("Math.tanh", Es2015, UNARY_MATH).folds(|call| math::approximate(call, f64::tanh)),
    function("Math.atan2", Es5, Model::of(&[ToNumber, ToNumber], R::Number)).folds(math::atan2),
    function("Math.pow", Es5, Model::of(&[ToNumber, ToNumber], R::Number)).folds(math::pow),
    function("Math.clz32", Es2015, Model::of(&[ToNumber], R::Int32)).folds(math::clz32),
    function("Math.imul", Es2015, Model::of(&[ToNumber, ToNumber], R::Int32)).folds(math::imul),
    function("Math.hypot", Es2015, Model::variadic(ToNumber, R::Number)).folds(math::hypot),
    function("Math.max", Es5, Model::variadic(ToNumber, R::Number)).folds(math::max),
    function("Math.min", Es5, Model::variadic(ToNumber, R::Number)).folds(math::min),
    // Numbers, BigInts, booleans and symbols.
    function("Number", Es5, Model::of(&[ToString], R::Number)).with_new(Model::of(&[ToString], R::Object))
        .folds(numbers::number),
    function("Number.isFinite", Es2015, TYPE_TEST).folds(|call| numbers::test(call, f64::is_finite)),
    function("Number.isInteger", Es2015, TYPE_TEST).folds(|call| numbers::test(call, numbers::is_integer)),
    function("Number.isNaN", Es2015, TYPE_TEST).folds(|call| numbers::test(call, f64::is_nan)),
    function("Number.isSafeInteger", Es2015, TYPE_TEST).folds(|call| numbers::test(call, numbers::is_safe)),
    function("Number.parseFloat", Es2015, PARSE_FLOAT).folds(numbers::parse_float),
    function("Number.parseInt", Es2015, PARSE_INT).folds(numbers::parse_int),
    object("Number.prototype", Es5),
    function("Number.prototype.toExponential", Es5, NUMBER_FORMAT).folds(numbers::to_exponential),
    function("Number.prototype.toFixed", Es5, NUMBER_FORMAT).folds(numbers::to_fixed),
    function("Number.prototype.toPrecision", Es5, NUMBER_FORMAT).folds(numbers::to_precision),
    function("Number.prototype.toString", Es5, NUMBER_FORMAT).folds(numbers::number_to_string),
    function("Number.prototype.valueOf", Es5, method(&[], R::Number)).folds(|call| own(call, "number").cloned()),
    function("BigInt", Es2020, Model::of(&[ToString], R::BigInt).throwing()).folds(numbers::bigint),
    function("BigInt.asIntN", Es2020, BIGINT_WRAP).folds(numbers::as_int_n),
    function("BigInt.asUintN", Es2020, BIGINT_WRAP).folds(numbers::as_uint_n),
    object("BigInt.prototype", Es2020),
    function("BigInt.prototype.toString", Es2020, NUMBER_FORMAT).folds(numbers::bigint_to_string),
    function("BigInt.prototype.valueOf", Es2020, method(&[], R::BigInt)).folds(|call| own(call, "bigint").cloned()),
    function("Boolean", Es5, TYPE_TEST).with_new(Model::of(&[Inspects], R::Object))
        .folds(|call| Some(call.arg(0).is_truthy().into())),
    object("Boolean.prototype", Es5),
    function("Boolean.prototype.toString", Es5, method(&[], R::String))
        .folds(|call| Some(own(call, "boolean")?.to_js_string().into())),
    function("Boolean.prototype.valueOf", Es5, method(&[], R::Boolean)).folds(|call| own(call, "boolean").cloned()),
    function("Symbol", Es2015, Model::of(&[ToString], R::Symbol)),
    function("Symbol.for", Es2015, Model::of(&[ToString], R::Symbol)).does(Op::NewSymbol),
    object("Symbol.prototype", Es2015),
    // Strings. A method that takes a pattern hands it the whole call if it is an object, so its result is anything.
    function("String", Es5, Model::of(&[ToString], R::String)).with_new(Model::of(&[ToString], R::Object))
        .folds(strings::string),
    function("String.fromCharCode", Es5, FROM_CODES).folds(strings::from_char_code),
    function("String.fromCodePoint", Es2015, FROM_CODES.throwing()).folds(strings::from_code_point),
    function("String.raw", Es2015, Model::opaque(R::String)).does(Op::StringifyArguments),
    object("String.prototype", Es5),
    function("String.prototype.at", Es2022, method(&[ToNumber], R::Any)).folds(strings::at).does(Op::Character),
    function("String.prototype.charAt", Es5, method(&[ToNumber], R::String)).folds(strings::char_at)
        .does(Op::Character),
    function("String.prototype.charCodeAt", Es5, method(&[ToNumber], R::Number)).folds(strings::char_code_at),
    function("String.prototype.codePointAt", Es2015, method(&[ToNumber], R::Any)).folds(strings::code_point_at)
        .does(Op::CodePoint),
    function("String.prototype.concat", Es5, Model::variadic(ToString, R::String).method()).folds(strings::concat)
        .does(Op::StringifyArguments),
    function("String.prototype.endsWith", Es2015, STRING_TEST).folds(strings::ends_with),
    function("String.prototype.includes", Es2015, STRING_TEST).folds(strings::includes),
    function("String.prototype.startsWith", Es2015, STRING_TEST).folds(strings::starts_with),
    function("String.prototype.indexOf", Es5, STRING_SEARCH).folds(strings::index_of),
    function("String.prototype.lastIndexOf", Es5, STRING_SEARCH).folds(strings::last_index_of),
    function("String.prototype.isWellFormed", Es2024, method(&[], R::Boolean)).folds(strings::is_well_formed),
    function("String.prototype.toWellFormed", Es2024, STRING_MAP).folds(strings::to_well_formed),
    function("String.prototype.padEnd", Es2017, STRING_PAD).folds(strings::pad_end),
    function("String.prototype.padStart", Es2017, STRING_PAD).folds(strings::pad_start),
    function("String.prototype.repeat", Es2015, method(&[ToNumber], R::String).throwing()).folds(strings::repeat),
    function("String.prototype.replace", Es5, STRING_REPLACE).folds(strings::replace).does(Op::Search(Search::Replace)),
    function("String.prototype.replaceAll", Es2021, STRING_REPLACE).folds(strings::replace_all)
        .does(Op::Search(Search::Replace)),
    function("String.prototype.slice", Es5, STRING_RANGE).folds(strings::slice),
    function("String.prototype.substr", Es5, STRING_RANGE).folds(strings::substr),
    function("String.prototype.substring", Es5, STRING_RANGE).folds(strings::substring),
    function("String.prototype.toLowerCase", Es5, STRING_MAP).folds(strings::to_lower_case),
    function("String.prototype.toUpperCase", Es5, STRING_MAP).folds(strings::to_upper_case),
    function("String.prototype.trim", Es5, STRING_MAP).folds(strings::trim),
    function("String.prototype.trimEnd", Es2019, STRING_MAP).folds(strings::trim_end),
    function("String.prototype.trimStart", Es2019, STRING_MAP).folds(strings::trim_start),
    function("String.prototype.toString", Es5, STRING_MAP).folds(|call| own(call, "string").cloned()),
    function("String.prototype.valueOf", Es5, STRING_MAP).folds(|call| own(call, "string").cloned()),
    function("String.prototype.split", Es5, Model { allocates: true, ..method(&[ToString, ToNumber], R::Any) })
        .does(Op::Search(Search::Split)),
    opaque_method("String.prototype.match", Es5, R::Any).does(Op::Search(Search::Match)),
    opaque_method("String.prototype.search", Es5, R::Any).does(Op::Search(Search::Position)),
    opaque_method("String.prototype.matchAll", Es2020, R::Any).does(Op::Search(Search::MatchAll)),
    // Objects and functions.
    function("Object", Es5, TO_OBJECT).with_new(TO_OBJECT),
    function("Object.is", Es2015, Model::of(&[Inspects, Inspects], R::Boolean))
        .folds(|call| Some((call.arg(0) == call.arg(1)).into())),
    function("Object.create", Es5, Model::of(&[Inspects, Absent], R::Object).throwing()).does(Op::Create),
    function("Object.defineProperties", Es5, Model::opaque(R::Any)).does(Op::DefineAll),
    function("Object.defineProperty", Es5, Model::opaque(R::Any)).does(Op::Define),
    function("Object.freeze", Es5, Model::opaque(R::Any)).does(Op::Lock),
    function("Object.getOwnPropertyDescriptor", Es5, Model::opaque(R::Any)).does(Op::Describe),
    function("Object.getPrototypeOf", Es5, Model::opaque(R::Any)).does(Op::GetPrototype),
    function("Object.preventExtensions", Es5, Model::opaque(R::Any)).does(Op::Lock),
    function("Object.seal", Es5, Model::opaque(R::Any)).does(Op::Lock),
    function("Object.assign", Es2015, Model::opaque(R::Any)).does(Op::Assign),
    function("Object.setPrototypeOf", Es2015, Model::opaque(R::Any)).does(Op::SetPrototype),
    function("Object.getOwnPropertyNames", Es5, Model::opaque(R::Array)).does(Op::OwnNames),
    function("Object.keys", Es5, Model::opaque(R::Array)).does(Op::Keys),
    function("Object.getOwnPropertySymbols", Es2015, Model::opaque(R::Array)).does(Op::OwnKeys),
    function("Object.entries", Es2017, Model::opaque(R::Array)).does(Op::Entries),
    function("Object.values", Es2017, Model::opaque(R::Array)).does(Op::Values),
    function("Object.getOwnPropertyDescriptors", Es2017, Model::opaque(R::Object)).does(Op::DescribeAll),
    function("Object.fromEntries", Es2019, Model::opaque(R::Object)).does(Op::FromEntries),
    function("Object.isExtensible", Es5, Model::opaque(R::Boolean)).does(Op::Inspect),
    function("Object.isFrozen", Es5, Model::opaque(R::Boolean)).does(Op::Inspect),
    function("Object.isSealed", Es5, Model::opaque(R::Boolean)).does(Op::Inspect),
    function("Object.hasOwn", Es2022, Model::opaque(R::Boolean)).does(Op::HasOwn),
    object("Object.prototype", Es5),
    opaque_method("Object.prototype.hasOwnProperty", Es5, R::Boolean).does(Op::HasOwnProperty),
    opaque_method("Object.prototype.isPrototypeOf", Es5, R::Boolean).does(Op::Inspect),
    opaque_method("Object.prototype.propertyIsEnumerable", Es5, R::Boolean).does(Op::IsEnumerable),
    opaque_method("Object.prototype.toString", Es5, R::String).does(Op::Classify),
    opaque_method("Object.prototype.valueOf", Es5, R::Any).does(Op::Identity),
    function("Function", Es5, Model::opaque(R::Any)).with_new(Model::opaque(R::Any)),
    function("Function.prototype", Es5, Model::of(&[], R::Undefined)),
    opaque_method("Function.prototype.apply", Es5, R::Any).does(Op::Apply),
    opaque_method("Function.prototype.bind", Es5, R::Any).does(Op::Bind),
    opaque_method("Function.prototype.call", Es5, R::Any).does(Op::Call),
    object("Reflect", Es2015),
    function("Reflect.apply", Es2015, Model::opaque(R::Any)).does(Op::ReflectApply),
    function("Reflect.construct", Es2015, Model::opaque(R::Any)).does(Op::Construct),
    function("Reflect.get", Es2015, Model::opaque(R::Any)).does(Op::Get),
    function("Reflect.getOwnPropertyDescriptor", Es2015, Model::opaque(R::Any)).does(Op::Describe),
    function("Reflect.getPrototypeOf", Es2015, Model::opaque(R::Any)).does(Op::GetPrototype),
    function("Reflect.defineProperty", Es2015, Model::opaque(R::Boolean)).does(Op::TryDefine),
    function("Reflect.deleteProperty", Es2015, Model::opaque(R::Boolean)).does(Op::TrySet),
    function("Reflect.has", Es2015, Model::opaque(R::Boolean)).does(Op::Inspect),
    function("Reflect.isExtensible", Es2015, Model::opaque(R::Boolean)).does(Op::Inspect),
    function("Reflect.preventExtensions", Es2015, Model::opaque(R::Boolean)).does(Op::TryLock),
    function("Reflect.set", Es2015, Model::opaque(R::Boolean)).does(Op::TrySet),
    function("Reflect.setPrototypeOf", Es2015, Model::opaque(R::Boolean)).does(Op::TrySetPrototype),
    function("Reflect.ownKeys", Es2015, Model::opaque(R::Array)).does(Op::OwnKeys),
    function("Proxy", Es2015, NEEDS_NEW).with_new(Model::opaque(R::Any)),
    object("JSON", Es5),
    function("JSON.parse", Es5, Model::opaque(R::Any)),
    function("JSON.stringify", Es5, Model::opaque(R::Any)).does(Op::Serialize),
    // Arrays. `Array.isArray` throws on a revoked proxy, and a subclass decides what methods such as `map` return.
    function("Array", Es5, NEW_ARRAY).with_new(NEW_ARRAY),
    function("Array.isArray", Es5, TYPE_TEST.throwing().reading()).folds(|_| Some(false.into())).does(Op::IsArray),
    opaque_method("Array.from", Es2015, R::Any).does(Op::From),
    opaque_method("Array.of", Es2015, R::Any).does(Op::Of),
    object("Array.prototype", Es5),
    opaque_method("Array.prototype.concat", Es5, R::Any).acts(array(Concatenation)),
    opaque_method("Array.prototype.filter", Es5, R::Any).acts(array(Elements).calling(Visit)),
    opaque_method("Array.prototype.map", Es5, R::Any).acts(array(Outcomes).calling(Visit)),
    opaque_method("Array.prototype.pop", Es5, R::Any).acts(TAKE),
    opaque_method("Array.prototype.reduce", Es5, R::Any).acts(REDUCE),
    opaque_method("Array.prototype.reduceRight", Es5, R::Any).acts(REDUCE),
    opaque_method("Array.prototype.reverse", Es5, R::Any).acts(IN_PLACE),
    opaque_method("Array.prototype.shift", Es5, R::Any).acts(TAKE),
    opaque_method("Array.prototype.slice", Es5, R::Any).acts(SLICE),
    opaque_method("Array.prototype.sort", Es5, R::Any).acts(IN_PLACE.calling(Compare)),
    opaque_method("Array.prototype.splice", Es5, R::Any).acts(SLICE.keeping(from(2)).changing(Remove)),
    opaque_method("Array.prototype.toString", Es5, R::Any).does(Op::Join),
    opaque_method("Array.prototype.indexOf", Es5, R::Number).acts(SEARCH),
    opaque_method("Array.prototype.lastIndexOf", Es5, R::Number).acts(SEARCH),
    opaque_method("Array.prototype.push", Es5, R::Number).acts(QUERY.keeping(from(0)).changing(Append)),
    opaque_method("Array.prototype.unshift", Es5, R::Number).acts(QUERY.keeping(from(0)).changing(Rearrange)),
    opaque_method("Array.prototype.every", Es5, R::Boolean).acts(VISIT),
    opaque_method("Array.prototype.some", Es5, R::Boolean).acts(VISIT),
    opaque_method("Array.prototype.forEach", Es5, R::Undefined).acts(VISIT),
    opaque_method("Array.prototype.join", Es5, R::String).acts(JOIN),
    opaque_method("Array.prototype.copyWithin", Es2015, R::Any).acts(IN_PLACE.converting(range(0, 3))),
    opaque_method("Array.prototype.fill", Es2015, R::Any).acts(IN_PLACE.keeping(range(0, 1)).converting(range(1, 3))),
    opaque_method("Array.prototype.find", Es2015, R::Any).acts(ELEMENT.calling(Find)),
    opaque_method("Array.prototype.findIndex", Es2015, R::Number).acts(QUERY.calling(Find)),
    opaque_method("Array.prototype.entries", Es2015, R::Object).acts(iterator(Entries)),
    opaque_method("Array.prototype.keys", Es2015, R::Object).acts(iterator(Keys)),
    opaque_method("Array.prototype.values", Es2015, R::Object).acts(iterator(Elements)),
    opaque_method("Array.prototype.includes", Es2016, R::Boolean).acts(SEARCH),
    opaque_method("Array.prototype.flat", Es2019, R::Any).acts(array(Flattened).converting(range(0, 1))),
    opaque_method("Array.prototype.flatMap", Es2019, R::Any).acts(array(FlattenedOutcomes).calling(Visit)),
    opaque_method("Array.prototype.at", Es2022, R::Any).acts(ELEMENT.converting(range(0, 1))),
    opaque_method("Array.prototype.findLast", Es2023, R::Any).acts(ELEMENT.calling(Find)),
    opaque_method("Array.prototype.findLastIndex", Es2023, R::Number).acts(QUERY.calling(Find)),
    opaque_method("Array.prototype.toReversed", Es2023, R::Array).acts(array(Elements)),
    opaque_method("Array.prototype.toSorted", Es2023, R::Array).acts(array(Elements).calling(Compare)),
    opaque_method("Array.prototype.toSpliced", Es2023, R::Array)
        .acts(array(Elements).converting(range(0, 2)).keeping(from(2))),
    opaque_method("Array.prototype.with", Es2023, R::Array)
        .acts(array(Elements).converting(range(0, 1)).keeping(range(1, 2))),
    function("%Iterator%", Es2025, NEEDS_NEW),
    object("%Iterator%.prototype", Es2015),
    object("%ArrayIteratorPrototype%", Es2015),
    opaque_method("%ArrayIteratorPrototype%.next", Es2015, R::Object).does(Op::Next),
    // Regular expressions.
    function("RegExp", Es5, Model::opaque(R::Any)).with_new(Model::of(&[ToString, ToString], R::Object).throwing()),
    object("RegExp.prototype", Es5),
    opaque_method("RegExp.prototype.exec", Es5, R::Any).does(Op::Exec),
    opaque_method("RegExp.prototype.test", Es5, R::Boolean).does(Op::Test),
    // Collections. Those with weak keys throw when given a primitive to keep.
    function("Map", Es2015, NEEDS_NEW).with_new(Model::of(&[Absent], R::Object)),
    function("Map.groupBy", Es2024, Model::opaque(R::Object)).does(Op::GroupBy),
    object("Map.prototype", Es2015),
    function("Map.prototype.get", Es2015, method(&[Inspects], R::Any).reading()).acts(ELEMENT),
    function("Map.prototype.set", Es2015, method(&[Inspects, Inspects], R::Any).writing()).acts(PUT),
    function("Map.prototype.has", Es2015, method(&[Inspects], R::Boolean).reading()).acts(QUERY),
    function("Map.prototype.delete", Es2015, method(&[Inspects], R::Boolean).writing()).acts(DELETE),
    function("Map.prototype.clear", Es2015, method(&[], R::Undefined).writing()).acts(DELETE),
    opaque_method("Map.prototype.forEach", Es2015, R::Undefined).acts(VISIT),
    opaque_method("Map.prototype.entries", Es2015, R::Object).acts(iterator(Entries)),
    opaque_method("Map.prototype.keys", Es2015, R::Object).acts(iterator(Keys)),
    opaque_method("Map.prototype.values", Es2015, R::Object).acts(iterator(Elements)),
    function("Set", Es2015, NEEDS_NEW).with_new(Model::of(&[Absent], R::Object)),
    object("Set.prototype", Es2015),
    function("Set.prototype.add", Es2015, method(&[Inspects], R::Any).writing()).acts(ADD_KEY),
    function("Set.prototype.has", Es2015, method(&[Inspects], R::Boolean).reading()).acts(QUERY),
    function("Set.prototype.delete", Es2015, method(&[Inspects], R::Boolean).writing()).acts(DELETE),
    function("Set.prototype.clear", Es2015, method(&[], R::Undefined).writing()).acts(DELETE),
    opaque_method("Set.prototype.forEach", Es2015, R::Undefined).acts(VISIT),
    opaque_method("Set.prototype.entries", Es2015, R::Object).acts(iterator(Entries)),
    opaque_method("Set.prototype.keys", Es2015, R::Object).acts(iterator(Keys)),
    opaque_method("Set.prototype.values", Es2015, R::Object).acts(iterator(Elements)),
    function("WeakMap", Es2015, NEEDS_NEW).with_new(Model::of(&[Absent], R::Object)),
    object("WeakMap.prototype", Es2015),
    function("WeakMap.prototype.get", Es2015, method(&[Inspects], R::Any).reading()).acts(ELEMENT),
    function("WeakMap.prototype.set", Es2015, method(&[Inspects, Inspects], R::Any).writing().throwing()).acts(PUT),
    function("WeakMap.prototype.has", Es2015, method(&[Inspects], R::Boolean).reading()).acts(QUERY),
    function("WeakMap.prototype.delete", Es2015, method(&[Inspects], R::Boolean).writing()).acts(DELETE),
    function("WeakSet", Es2015, NEEDS_NEW).with_new(Model::of(&[Absent], R::Object)),
    object("WeakSet.prototype", Es2015),
    // No code can get an element back, so none counts as kept.
    function("WeakSet.prototype.add", Es2015, method(&[Inspects], R::Any).writing().throwing()).acts(ADD),
    function("WeakSet.prototype.has", Es2015, method(&[Inspects], R::Boolean).reading()).acts(QUERY),
    function("WeakSet.prototype.delete", Es2015, method(&[Inspects], R::Boolean).writing()).acts(DELETE),
    // Binary data.
    function("ArrayBuffer", Es2015, NEEDS_NEW).with_new(Model::opaque(R::Object)),
    object("ArrayBuffer.prototype", Es2015),
    function("DataView", Es2015, NEEDS_NEW).with_new(Model::opaque(R::Object)),
    object("DataView.prototype", Es2015),
    function("%TypedArray%", Es2015, NEEDS_NEW),
    opaque_method("%TypedArray%.from", Es2015, R::Any).does(Op::From),
    object("%TypedArray%.prototype", Es2015),
    opaque_method("%TypedArray%.prototype.fill", Es2015, R::Any).acts(IN_PLACE.converting(range(0, 3))),
    opaque_method("%TypedArray%.prototype.set", Es2015, R::Any).does(Op::CopyFrom),
    opaque_method("%TypedArray%.prototype.slice", Es2015, R::Any).acts(VIEW),
    opaque_method("%TypedArray%.prototype.subarray", Es2015, R::Any).acts(VIEW),
    opaque_method("%TypedArray%.prototype.at", Es2022, R::Any).acts(ELEMENT.converting(range(0, 1))),
    opaque_method("%TypedArray%.prototype.copyWithin", Es2015, R::Any).acts(IN_PLACE.converting(range(0, 3))),
    opaque_method("%TypedArray%.prototype.entries", Es2015, R::Any).acts(iterator(Entries)),
    opaque_method("%TypedArray%.prototype.every", Es2015, R::Boolean).acts(VISIT),
    opaque_method("%TypedArray%.prototype.filter", Es2015, R::Any).acts(TYPED_MAP),
    opaque_method("%TypedArray%.prototype.find", Es2015, R::Any).acts(ELEMENT.calling(Find)),
    opaque_method("%TypedArray%.prototype.findIndex", Es2015, R::Number).acts(QUERY.calling(Find)),
    opaque_method("%TypedArray%.prototype.forEach", Es2015, R::Undefined).acts(VISIT),
    opaque_method("%TypedArray%.prototype.includes", Es2016, R::Boolean).acts(SEARCH),
    opaque_method("%TypedArray%.prototype.indexOf", Es2015, R::Number).acts(SEARCH),
    opaque_method("%TypedArray%.prototype.join", Es2015, R::String).acts(JOIN),
    opaque_method("%TypedArray%.prototype.keys", Es2015, R::Any).acts(iterator(Keys)),
    opaque_method("%TypedArray%.prototype.lastIndexOf", Es2015, R::Number).acts(SEARCH),
    opaque_method("%TypedArray%.prototype.map", Es2015, R::Any).acts(TYPED_MAP),
    opaque_method("%TypedArray%.prototype.reduce", Es2015, R::Any).acts(REDUCE),
    opaque_method("%TypedArray%.prototype.reverse", Es2015, R::Any).acts(IN_PLACE),
    opaque_method("%TypedArray%.prototype.some", Es2015, R::Boolean).acts(VISIT),
    opaque_method("%TypedArray%.prototype.sort", Es2015, R::Any).acts(IN_PLACE.calling(Compare)),
    opaque_method("%TypedArray%.prototype.values", Es2015, R::Any).acts(iterator(Elements)),
    function("Int8Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Int8Array.prototype", Es2015),
    function("Uint8Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Uint8Array.prototype", Es2015),
    function("Uint8ClampedArray", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Uint8ClampedArray.prototype", Es2015),
    function("Int16Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Int16Array.prototype", Es2015),
    function("Uint16Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Uint16Array.prototype", Es2015),
    function("Int32Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Int32Array.prototype", Es2015),
    function("Uint32Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Uint32Array.prototype", Es2015),
    function("Float32Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Float32Array.prototype", Es2015),
    function("Float64Array", Es2015, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("Float64Array.prototype", Es2015),
    function("BigInt64Array", Es2020, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("BigInt64Array.prototype", Es2020),
    function("BigUint64Array", Es2020, NEEDS_NEW).with_new(NEW_TYPED_ARRAY),
    object("BigUint64Array.prototype", Es2020),
    // Errors.
    function("Error", Es5, NEW_ERROR).with_new(NEW_ERROR),
    object("Error.prototype", Es5),
    function("EvalError", Es5, NEW_ERROR).with_new(NEW_ERROR),
    object("EvalError.prototype", Es5),
    function("RangeError", Es5, NEW_ERROR).with_new(NEW_ERROR),
    object("RangeError.prototype", Es5),
    function("ReferenceError", Es5, NEW_ERROR).with_new(NEW_ERROR),
    object("ReferenceError.prototype", Es5),
    function("SyntaxError", Es5, NEW_ERROR).with_new(NEW_ERROR),
    object("SyntaxError.prototype", Es5),
    function("TypeError", Es5, NEW_ERROR).with_new(NEW_ERROR),
    object("TypeError.prototype", Es5),
    function("URIError", Es5, NEW_ERROR).with_new(NEW_ERROR),
    object("URIError.prototype", Es5),
];
