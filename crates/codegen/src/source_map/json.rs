//! The JSON form of a source map, version 3. `oxc_sourcemap` codes the `mappings`, `scopes` and `ranges` fields, and
//! the others are read and written here.

use std::borrow::Cow;
use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use oxc_sourcemap::{JSONSourceMap, SourceMapParts, Token};
use serde::{Deserialize, Serialize};

use super::{Builder, Position, Source, SourceMap, generated_position, original_position};

const VERSION: u32 = 3;

/// Why a text is not a source map.
#[derive(Clone, Debug)]
pub struct MapError(String);

impl fmt::Display for MapError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for MapError {}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Json<'a> {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<Cow<'a, str>>,
    #[serde(skip_serializing)]
    source_root: Option<String>,
    #[serde(default)]
    sources: Vec<Option<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sources_content: Option<Vec<Option<Cow<'a, str>>>>,
    names: Option<Vec<String>>,
    mappings: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ignore_list: Option<Vec<usize>>,
    #[serde(rename = "x_google_ignoreList", skip_serializing_if = "Option::is_none")]
    old_ignore_list: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    debug_id: Option<Cow<'a, str>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    scopes: Option<Vec<Option<String>>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    ranges: Option<Vec<String>>,
    #[serde(skip_serializing)]
    sections: Option<Vec<Section<'a>>>,
}

#[derive(Deserialize)]
struct Section<'a> {
    offset: Offset,
    map: Json<'a>,
}

#[derive(Deserialize)]
struct Offset {
    line: u32,
    column: u32,
}

impl SourceMap {
    /// Reads a map, or an index map.
    pub fn parse(text: &str) -> Result<Self, MapError> {
        // Servers may put this line in front, so that the map cannot be loaded as a script.
        let text = text.strip_prefix(")]}'").map_or(text, |rest| rest.trim_start_matches(|c| c != '\n'));
        Self::decode(serde_json::from_str(text).map_err(|error| MapError(error.to_string()))?)
    }

    pub fn to_json(&self) -> String {
        let contents: Vec<_> = self.sources.iter().map(|source| source.content.as_deref().map(Cow::from)).collect();
        let ignored: Vec<_> = (0..self.sources.len()).filter(|&index| self.sources[index].ignored).collect();
        let ignored = (!ignored.is_empty()).then_some(ignored);
        let JSONSourceMap { names, mappings, scopes, ranges, .. } = self.encode();
        let json = Json {
            version: VERSION,
            file: self.file.as_deref().map(Cow::from),
            sources: self.sources.iter().map(|source| source.url.as_deref().map(Cow::from)).collect(),
            sources_content: contents.iter().any(Option::is_some).then_some(contents),
            names: Some(names),
            mappings: Some(mappings),
            scopes,
            ranges,
            ignore_list: ignored.clone(),
            old_ignore_list: ignored,
            debug_id: self.debug_id.as_deref().map(Cow::from),
            ..Json::default()
        };
        serde_json::to_string(&json).expect("strings and numbers can always be written as JSON")
    }

    fn encode(&self) -> JSONSourceMap {
        let name_ids = self.names.iter().map(String::as_str).zip(0..).collect();
        let mut names = Builder { name_ids, names: self.names.clone(), ..Builder::default() };
        let info = self.scopes.as_ref().map(|scopes| scopes.to_info(self.sources.len(), |name| names.name_id(name)));
        let mut map = oxc_sourcemap::SourceMap::from_parts(SourceMapParts {
            names: names.names.into_iter().map(Cow::from).collect(),
            sources: vec![None; self.sources.len()],
            tokens: self.segments.as_slice().into(),
            ..SourceMapParts::default()
        });
        if let Some(info) = info {
            map.set_scope_info(&info).expect("scopes and ranges are built sorted and nested");
        }
        map.to_json()
    }

    pub fn to_data_url(&self) -> String {
        format!("data:application/json;charset=utf-8;base64,{}", BASE64_STANDARD.encode(self.to_json()))
    }

    fn decode(mut json: Json) -> Result<Self, MapError> {
        if json.version != VERSION {
            return Err(MapError(format!("its version is {}, not {VERSION}", json.version)));
        }
        let (file, debug_id) = (json.file.take().map(Cow::into_owned), json.debug_id.take().map(Cow::into_owned));
        let mut map = Self { file, debug_id, ..Self::default() };
        if let Some(sections) = json.sections {
            for Section { offset: Offset { line, column }, map: section } in sections {
                map.append(Self::decode(section)?, Position { line, column });
            }
        } else {
            let mappings = json.mappings.take().ok_or(MapError("it has neither `mappings` nor `sections`".into()))?;
            map.names = json.names.take().unwrap_or_default();
            map.sources = sources(json);
            map.segments = decode_mappings(mappings, map.sources.len(), map.names.len())?;
        }
        map.segments.sort_by_key(generated_position);
        Ok(map)
    }

    /// Adds one section of an index map.
    fn append(&mut self, section: Self, start: Position) {
        // The previous section's last segment must not reach into this one.
        self.segments.push(Token::new(start.line, start.column, 0, 0, None, None));
        self.segments.extend(section.segments.iter().map(|segment| {
            let (generated, original) = (generated_position(segment), original_position(segment));
            Token::new(
                generated.line.saturating_add(start.line),
                generated.column.saturating_add(if generated.line == 0 { start.column } else { 0 }),
                original.line,
                original.column,
                segment.get_source_id().map(|id| id + self.sources.len() as u32),
                segment.get_name_id().map(|id| id + self.names.len() as u32),
            )
        }));
        self.sources.extend(section.sources);
        self.names.extend(section.names);
    }
}

fn sources(json: Json) -> Vec<Source> {
    let mut root = json.source_root.unwrap_or_default();
    if !root.is_empty() && !root.ends_with('/') {
        root.push('/');
    }
    let mut contents = json.sources_content.into_iter().flatten();
    let source = |url: Option<Cow<str>>| Source {
        url: url.map(|url| if url.contains("://") { url.into_owned() } else { format!("{root}{url}") }),
        content: contents.next().flatten().map(Cow::into_owned),
        ignored: false,
    };
    let mut sources: Vec<_> = json.sources.into_iter().map(source).collect();
    for index in json.ignore_list.or(json.old_ignore_list).into_iter().flatten() {
        if let Some(source) = sources.get_mut(index) {
            source.ignored = true;
        }
    }
    sources
}

/// A number may have any count of leading zeros, which the decoder takes for an overflow. Digits come least significant
/// first, and each but the last has the continuation bit, so the zeros are a run of `g` that ends in `A`.
fn without_padding(mappings: String) -> String {
    if !mappings.contains("gA") {
        return mappings;
    }
    let mut short = String::with_capacity(mappings.len());
    for digit in mappings.chars() {
        if digit == 'A' {
            short.truncate(short.trim_end_matches('g').len());
        }
        short.push(digit);
    }
    short
}

/// Decodes `mappings`, checking every index in it against the two counts.
fn decode_mappings(mappings: String, source_count: usize, name_count: usize) -> Result<Vec<Token>, MapError> {
    // The decoder reads any other character as a digit.
    if let Some(stray) = mappings.chars().find(|c| !c.is_ascii_alphanumeric() && !matches!(c, '+' | '/' | ',' | ';')) {
        return Err(MapError(format!("its `mappings` contain {stray:?}")));
    }
    let json = JSONSourceMap {
        version: VERSION,
        file: None,
        mappings: without_padding(mappings),
        source_root: None,
        sources: vec![None; source_count],
        sources_content: None,
        names: vec![String::new(); name_count],
        debug_id: None,
        ignore_list: None,
        scopes: None,
        ranges: None,
    };
    match oxc_sourcemap::SourceMap::from_json(json) {
        Ok(map) => Ok(map.into_parts().tokens.into_vec()),
        Err(error) => Err(MapError(format!("its `mappings` are damaged: {error}"))),
    }
}
