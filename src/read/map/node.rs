//! An element of XML or an object of JSON, read alike, and the file that holds it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::base::error::quoted;
use crate::{Error, Origin, Place};

/// An editor's file, kept so that a message can name a line of it.
#[derive(Debug)]
pub(super) struct File {
    pub name: String,
    pub text: String,
    /// The offset of each line but the first.
    lines: Vec<usize>,
}

impl File {
    pub fn new(name: &str, text: String) -> Arc<Self> {
        let lines = text.match_indices('\n').map(|(end, _)| end + 1).collect();
        Arc::new(Self { name: name.to_owned(), text, lines })
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Error> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        let file = Self::new(name, text.into_owned());
        match file.text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
            Some(at) => Err(Error::new("the file is not UTF-8").with_origin(file.origin(at))),
            None => Ok(file),
        }
    }

    pub fn origin(&self, offset: usize) -> Origin {
        let above = self.lines.partition_point(|&start| start <= offset);
        let start = above.checked_sub(1).map_or(0, |line| self.lines[line]);
        let place =
            Place { line: above + 1, ..Place::in_text(&self.text[start..], offset - start) };
        Origin { file: self.name.clone(), place: Some(place), ..Origin::default() }
    }

    /// Parses the text, and hands its root to `read`.
    pub fn read<T>(
        self: &Arc<Self>,
        read: impl FnOnce(&Node) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let invalid = |message: String, line: usize, column: usize| {
            let place = Some(Place { line: line.max(1), column: column.max(1) });
            Error::new(message).with_origin(Origin { place, ..self.origin(0) })
        };
        let text = self.text.trim_start();
        if !text.starts_with('<') {
            let fields = serde_json::from_str(&self.text).map_err(|e| {
                invalid(format!("the file is not valid JSON: {e}"), e.line(), e.column())
            })?;
            return read(&Node { file: self, offset: 0, form: Form::Json(fields) });
        }
        // Early versions of Tiled name a DTD. It is never fetched.
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document =
            roxmltree::Document::parse_with_options(&self.text, options).map_err(|e| {
                let at = e.pos();
                invalid(format!("the file is not valid XML: {e}"), at.row as usize, at.col as usize)
            })?;
        read(&Node::xml(self, document.root_element()))
    }
}

pub(super) struct Node<'a> {
    pub file: &'a Arc<File>,
    pub offset: usize,
    pub form: Form<'a>,
}

pub(super) enum Form<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    /// Values are parsed only when asked for: most of an LDtk file is tiles drawn by rule.
    Json(BTreeMap<String, &'a RawValue>),
}

/// A string without its quotes, or any other value as it is written. A null is nothing.
pub(super) fn spelling(value: &RawValue) -> Option<String> {
    serde_json::from_str(value.get()).unwrap_or_else(|_| Some(value.get().to_owned()))
}

impl<'a> Node<'a> {
    fn xml(file: &'a Arc<File>, element: roxmltree::Node<'a, 'a>) -> Self {
        Self { file, offset: element.range().start, form: Form::Xml(element) }
    }

    /// A JSON object that lies within this one.
    pub fn object(&self, value: &'a RawValue) -> Result<Self, Error> {
        let offset = self.span(value).start;
        let fields = serde_json::from_str(value.get())
            .map_err(|_| Error::new("expected an object").with_origin(self.file.origin(offset)))?;
        Ok(Self { file: self.file, offset, form: Form::Json(fields) })
    }

    pub fn fault(&self, message: impl Into<String>) -> Error {
        Error::new(message).with_origin(self.file.origin(self.offset))
    }

    /// The element's tag, or the object's `type`.
    pub fn kind(&self) -> String {
        match &self.form {
            Form::Xml(element) => element.tag_name().name().to_owned(),
            Form::Json(_) => self.text("type").unwrap_or_default(),
        }
    }

    /// What the file is whose root this is. The JSON of early versions of Tiled does not say.
    pub fn kind_of_file(&self) -> &'static str {
        let (kind, has) = (self.kind(), |name| self.raw(name).is_some());
        let said = ["map", "tileset", "template", "world"].into_iter().find(|it| *it == kind);
        said.unwrap_or(match () {
            () if has("jsonVersion") => "project",
            () if has("layerInstances") => "level",
            () if has("propertyTypes") || has("automappingRulesFile") => "settings",
            () if has("tilewidth") && has("layers") => "map",
            () if has("tilewidth") && has("tileheight") => "tileset",
            _ => "",
        })
    }

    /// The fields of a field of JSON, if that is an object.
    pub fn members(&self, name: &str) -> Option<BTreeMap<String, &'a RawValue>> {
        serde_json::from_str(self.raw(name)?.get()).ok()
    }

    /// Where a field of JSON stands in the file.
    pub fn span(&self, value: &RawValue) -> Range<usize> {
        let start = value.get().as_ptr().addr() - self.file.text.as_ptr().addr();
        start..start + value.get().len()
    }

    /// A field of JSON that is not null.
    pub fn raw(&self, name: &str) -> Option<&'a RawValue> {
        let Form::Json(fields) = &self.form else { return None };
        fields.get(name).copied().filter(|value| value.get() != "null")
    }

    /// A field of JSON as a type, which is empty or zero if the field is absent.
    pub fn json<T: serde::Deserialize<'a> + Default>(&self, name: &str) -> Result<T, Error> {
        let value = self.raw(name).map(|value| serde_json::from_str(value.get())).transpose();
        let help = "save the file with a recent version of its editor";
        let fault = |_| self.fault(format!("`{name}` has the wrong form")).with_help(help);
        Ok(value.map_err(fault)?.unwrap_or_default())
    }

    /// An attribute or a field.
    pub fn text(&self, name: &str) -> Option<String> {
        match &self.form {
            Form::Xml(element) => element.attribute(name).map(str::to_owned),
            Form::Json(_) => spelling(self.raw(name)?),
        }
    }

    /// An attribute or a field that is not empty.
    pub fn word(&self, name: &str) -> Option<String> {
        self.text(name).filter(|text| !text.is_empty())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let fault = || self.fault(format!("`{name}` cannot be {}", quoted(&text)));
        parse(&text).map(Some).ok_or_else(fault)
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.number(name)?.ok_or_else(|| self.fault(format!("`{name}` is missing")))
    }

    /// Two numbers, such as `x` and `y`, each with a value for its absence.
    pub fn pair(&self, names: [&str; 2], absent: [f64; 2]) -> Result<[f64; 2], Error> {
        let get = |axis: usize| Ok(self.number(names[axis])?.unwrap_or(absent[axis]));
        Ok([get(0)?, get(1)?])
    }

    /// The objects of the list of that name, or the child elements with one of those tags.
    pub fn list(&self, name: &str, tags: &[&str]) -> Result<Vec<Self>, Error> {
        let Form::Xml(element) = &self.form else {
            return self.json::<Vec<_>>(name)?.into_iter().map(|item| self.object(item)).collect();
        };
        let children = element.children().filter(|child| tags.contains(&child.tag_name().name()));
        Ok(children.map(|child| Self::xml(self.file, child)).collect())
    }

    /// The object or the child element of that name.
    pub fn child(&self, name: &str) -> Result<Option<Self>, Error> {
        match self.form {
            Form::Xml(_) => Ok(self.list(name, &[name])?.pop()),
            Form::Json(_) => self.raw(name).map(|value| self.object(value)).transpose(),
        }
    }
}

/// A number that is finite and far from overflow.
pub(super) fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse::<f64>().ok().filter(|number| number.abs() < 1e12).and(text.parse().ok())
}
