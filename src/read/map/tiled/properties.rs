//! Tiled's custom properties.

use serde_json::value::RawValue;

use super::classes::Classes;
use crate::Error;
use crate::read::map::node::{Form, Node, spelling};
use crate::read::map::piece::{Properties, Property, inherit};

/// The deepest that groups, classes and lists may nest.
const MAX_DEPTH: usize = 32;
/// Classes within classes could multiply their members without end.
const MAX_PROPERTIES: usize = 4096;

pub(super) fn deeper(node: &Node, depth: usize) -> Result<usize, Error> {
    match depth {
        MAX_DEPTH => Err(node.fault(format!("this is nested more than {MAX_DEPTH} deep"))),
        _ => Ok(depth + 1),
    }
}

/// What `$id` is for an object of a map.
pub(super) fn unique_id(map: &str, id: &str) -> String {
    format!("{map}#{id}")
}

/// The properties of a layer or a tileset, over the defaults of its class.
pub(super) fn with_defaults(
    node: &Node,
    used_as: &str,
    map: &str,
    classes: &Classes,
) -> Result<Properties, Error> {
    let mut properties = Properties::new();
    Overlay { map, classes, properties: &mut properties }.read(node)?;
    inherit(&mut properties, classes.members(&node.text("class").unwrap_or_default(), &[used_as]));
    Ok(properties)
}

/// Lays the properties of a node over those that it inherits.
pub(super) struct Overlay<'a> {
    /// The map whose objects a reference means.
    pub map: &'a str,
    pub classes: &'a Classes,
    pub properties: &'a mut Properties,
}

impl Overlay<'_> {
    pub fn read(&mut self, owner: &Node) -> Result<(), Error> {
        self.members(owner, "", 0)
    }

    /// A member of a class is named `property.member`.
    fn members(&mut self, owner: &Node, prefix: &str, depth: usize) -> Result<(), Error> {
        // Before Tiled 1.2, JSON had them by their names.
        if let Some(values) = owner.raw("properties").filter(|it| it.get().starts_with('{')) {
            return self.untyped(owner, values, "", depth);
        }
        let wrapper = if let Form::Xml(_) = owner.form { owner.child("properties")? } else { None };
        let properties = wrapper.as_ref().unwrap_or(owner).list("properties", &["property"])?;
        properties.iter().try_for_each(|property| self.set(property, prefix, depth))
    }

    pub fn set(&mut self, property: &Node, prefix: &str, depth: usize) -> Result<(), Error> {
        let name = format!("{prefix}{}", property.text("name").unwrap_or_default());
        self.properties.remove(&name);
        self.value(property, &name, depth)
    }

    fn value(&mut self, node: &Node, name: &str, depth: usize) -> Result<(), Error> {
        let (kind, depth) = (node.text("type").unwrap_or_default(), deeper(node, depth)?);
        match (kind.as_str(), &node.form) {
            ("class", _) => {
                match node.raw("value") {
                    Some(value) => self.untyped(node, value, name, depth)?,
                    None => self.members(node, &format!("{name}."), depth)?,
                }
                let class = node.text("propertytype").or(node.text("propertyType"));
                for (member, default) in
                    self.classes.members(&class.unwrap_or_default(), &["property"])
                {
                    let unset = || Property { is_unset: true, ..default.clone() };
                    self.properties.entry(format!("{name}.{member}")).or_insert_with(unset);
                }
                if self.properties.len() > MAX_PROPERTIES {
                    return Err(node
                        .fault(format!("this is past the limit of {MAX_PROPERTIES} properties")));
                }
            }
            ("list", _) => {
                self.properties.entry(name.to_owned()).or_default();
                for item in node.list("value", &["item"])? {
                    self.value(&item, name, depth)?;
                }
            }
            ("object", _) => {
                if let Some(id) = node.word("value").filter(|id| id != "0") {
                    self.push(name, unique_id(self.map, &id)).is_reference = true;
                }
            }
            // XML has text of several lines inside the element.
            (_, Form::Xml(element)) => {
                let text = element.attribute("value").or(element.attribute("default"));
                let text = text.or(element.text());
                self.push(name, text.unwrap_or_default().to_owned());
            }
            _ => _ = node.text("value").map(|text| self.push(name, text)),
        }
        Ok(())
    }

    /// JSON gives no types to the members of a class.
    pub fn untyped<'n>(
        &mut self,
        node: &Node<'n>,
        value: &'n RawValue,
        name: &str,
        depth: usize,
    ) -> Result<(), Error> {
        if !value.get().starts_with('{') {
            self.properties.remove(name);
            _ = spelling(value).map(|text| self.push(name, text));
        } else if let Form::Json(members) = node.object(value)?.form {
            for (member, value) in members {
                let name = if name.is_empty() { member } else { format!("{name}.{member}") };
                self.untyped(node, value, &name, deeper(node, depth)?)?;
            }
        }
        Ok(())
    }

    fn push(&mut self, name: &str, value: String) -> &mut Property {
        let property = self.properties.entry(name.to_owned()).or_default();
        property.values.push(value);
        property
    }
}
