//! The options of a tsconfig.json that change what TypeScript and JSX compile to.

use serde::Deserialize;

/// The `compilerOptions` of a tsconfig.json that change what is emitted, with `extends` already applied.
///
/// It deserializes from `compilerOptions` as people write them. Options that only concern type checking or the
/// layout of files are ignored, and absent ones have the defaults of TypeScript 7. [`TsConfig::default`]
/// stands for having no tsconfig.json at all, which is much like `"target": "ESNext", "alwaysStrict": false`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TsConfig {
    pub target: Option<TsTarget>,
    pub module: Option<TsModule>,
    pub module_detection: Option<ModuleDetection>,
    pub strict: Option<bool>,
    pub always_strict: Option<bool>,
    pub strict_null_checks: Option<bool>,
    pub use_define_for_class_fields: Option<bool>,
    pub experimental_decorators: Option<bool>,
    pub emit_decorator_metadata: Option<bool>,
    pub verbatim_module_syntax: Option<bool>,
    pub preserve_value_imports: Option<bool>,
    pub imports_not_used_as_values: Option<UnusedImports>,
    pub es_module_interop: Option<bool>,
    pub rewrite_relative_import_extensions: Option<bool>,
    pub jsx: Option<JsxMode>,
    pub jsx_factory: Option<String>,
    pub jsx_fragment_factory: Option<String>,
    pub jsx_import_source: Option<String>,
    pub react_namespace: Option<String>,
    /// Whether the nearest package.json lacks `"type": "module"`, which the `node` values of `module` go by.
    #[serde(skip)]
    pub in_commonjs_package: bool,
    /// Whether this stands for having no tsconfig.json.
    #[serde(skip)]
    pub is_absent: bool,
}

impl TsConfig {
    pub fn follows_node(&self) -> bool {
        self.module == Some(TsModule::Node)
    }

    pub(crate) fn defines_class_fields(&self) -> bool {
        self.use_define_for_class_fields.unwrap_or(self.effective_target() >= TsTarget::SinceEs2022)
    }

    /// Whether standard decorators and `accessor` are compiled away.
    pub(crate) fn lowers_decorators(&self) -> bool {
        self.effective_target() < TsTarget::EsNext || !self.defines_class_fields()
    }

    /// Whether tsc moves all field initializers out of the class body, as the target has no fields.
    pub(crate) fn lowers_fields(&self) -> bool {
        self.effective_target() < TsTarget::SinceEs2022
    }

    pub(crate) fn module_detection(&self) -> ModuleDetection {
        let default = if self.follows_node() { ModuleDetection::Force } else { ModuleDetection::BySyntax };
        self.module_detection.unwrap_or(default)
    }

    pub(crate) fn is_always_strict(&self) -> bool {
        self.always_strict.unwrap_or(true)
    }

    pub(crate) fn has_strict_null_checks(&self) -> bool {
        self.strict_null_checks.or(self.strict).unwrap_or(true)
    }

    pub(crate) fn is_verbatim(&self) -> bool {
        self.verbatim_module_syntax == Some(true)
    }

    fn effective_target(&self) -> TsTarget {
        self.target.unwrap_or(TsTarget::SinceEs2022)
    }
}

impl Default for TsConfig {
    fn default() -> Self {
        Self {
            target: Some(TsTarget::EsNext),
            module: None,
            module_detection: None,
            strict: None,
            always_strict: Some(false),
            strict_null_checks: None,
            use_define_for_class_fields: None,
            experimental_decorators: None,
            emit_decorator_metadata: None,
            verbatim_module_syntax: None,
            preserve_value_imports: None,
            imports_not_used_as_values: None,
            es_module_interop: None,
            rewrite_relative_import_extensions: None,
            jsx: None,
            jsx_factory: None,
            jsx_fragment_factory: None,
            jsx_import_source: None,
            react_namespace: None,
            in_commonjs_package: false,
            is_absent: true,
        }
    }
}

/// Defines an option's values, with the spellings of each, which tsconfig.json accepts in any case.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident for $option:literal { $($variant:ident = $($spelling:literal)|+,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[serde(try_from = "String")]
        pub enum $name {
            $($variant,)+
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                match text.to_ascii_lowercase().as_str() {
                    $($($spelling)|+ => Ok(Self::$variant),)+
                    _ => {
                        let valid = [$($($spelling),+),+].join(", ");
                        Err(format!("`{}` cannot be {text:?}: its values are {valid}", $option))
                    }
                }
            }
        }
    };
}

choices! {
    /// The ranges of `target` that differ in behaviour. Syntax is never lowered to suit a target.
    TsTarget for "target" {
        BeforeEs2022 = "es3" | "es5" | "es6" | "es2015" | "es2016" | "es2017" | "es2018"
            | "es2019" | "es2020" | "es2021",
        SinceEs2022 = "es2022" | "es2023" | "es2024" | "es2025" | "es2026",
        EsNext = "esnext",
    }
}

choices! {
    /// What `import` and `export` compile to. `Node` goes by the file's extension and its package.json.
    TsModule for "module" {
        CommonJs = "commonjs" | "none",
        Es = "es6" | "es2015" | "es2020" | "es2022" | "esnext",
        Node = "node16" | "node18" | "node20" | "nodenext",
        Preserve = "preserve",
        Loader = "amd" | "umd" | "system",
    }
}

choices! {
    /// Whether a TypeScript file with no `import` or `export` is a module.
    ModuleDetection for "moduleDetection" {
        BySyntax = "auto",
        Legacy = "legacy",
        Force = "force",
    }
}

choices! {
    /// What becomes of an `import` whose names are all types or unused.
    UnusedImports for "importsNotUsedAsValues" {
        Remove = "remove",
        Preserve = "preserve" | "error",
    }
}

choices! {
    /// What JSX compiles to. `Unspecified` asks another tool to compile it, which here is us.
    JsxMode for "jsx" {
        Classic = "react",
        Automatic = "react-jsx",
        Development = "react-jsxdev",
        Unspecified = "preserve" | "react-native",
    }
}
