//! The defaults of classes, which Tiled keeps in the project's file and not in the maps.

use std::collections::BTreeMap;

use super::properties::Overlay;
use crate::Error;
use crate::read::map::files::{Files, resolve};
use crate::read::map::node::{File, Node};
use crate::read::map::piece::{self, Properties};

#[derive(Default, PartialEq)]
pub(super) struct Classes(BTreeMap<String, Class>);

#[derive(PartialEq)]
struct Class {
    /// What it can be the class of. With none, anything.
    uses: Vec<String>,
    members: Properties,
}

impl Classes {
    /// From the project in the folder of a map, or else in the nearest folder above it.
    pub fn near(map: &Node, files: &mut Files) -> Result<Self, Error> {
        let depth = std::path::absolute(&map.file.name).map_or(1, |it| it.components().count());
        for height in 0..depth {
            let mut found = None;
            for name in files.list(map, &"../".repeat(height)) {
                if !name.ends_with(".tiled-project") {
                    continue;
                }
                let path = resolve(map, &("../".repeat(height) + &name));
                let classes =
                    files.open(map, &path, "project")?.read(|it| Self::read(it, files))?;
                if found.as_ref().is_some_and(|other| *other != classes) {
                    let message =
                        format!("{path:?} and a project beside it differ in their classes");
                    return Err(map.fault(message).with_help("keep one project in that folder"));
                }
                found = Some(classes);
            }
            if let Some(classes) = found {
                return Ok(classes);
            }
        }
        Ok(Self::default())
    }

    fn read(project: &Node, files: &mut Files) -> Result<Self, Error> {
        let (mut classes, mut waiting) = (Self::default(), BTreeMap::new());
        for node in
            project.list("propertyTypes", &[])?.into_iter().filter(|it| it.kind() == "class")
        {
            let members = node.list("members", &[])?;
            let needs = Vec::from_iter(members.iter().filter_map(|it| it.text("propertyType")));
            waiting.insert(node.text("name").unwrap_or_default(), (node, members, needs));
        }
        // A member may be of a class that is listed after its own.
        while let Some((first, ..)) = waiting.values().next() {
            let is_ready = |needs: &[String]| !needs.iter().any(|it| waiting.contains_key(it));
            let Some((name, _)) = waiting.iter().find(|(_, (.., needs))| is_ready(needs)) else {
                return Err(first.fault("this class is a member of itself, or has one that is"));
            };
            let (node, members, _) = waiting.remove(&name.clone()).expect("it was just found");
            classes.add(&node, members, files)?;
        }
        // Before Tiled 1.9, the classes of objects had a file of their own.
        if let Some(source) = project.word("objectTypesFile") {
            let mut file = files.open(project, &resolve(project, &source), "object types")?;
            if file.text.trim_start().starts_with('[') {
                file = File::new(&file.name, format!("{{\"types\":{}}}", file.text));
            }
            file.read(|root| {
                root.list("types", &["objecttype"])?.iter().try_for_each(|node| {
                    classes.add(node, node.list("properties", &["property"])?, files)
                })
            })?;
        }
        Ok(classes)
    }

    fn add(&mut self, node: &Node, nodes: Vec<Node>, files: &mut Files) -> Result<(), Error> {
        let mut members = Properties::new();
        for member in nodes {
            Overlay { map: "", classes: self, properties: &mut members }.set(&member, "", 0)?;
        }
        files.reserve(node, piece::bytes(&members) / 16)?;
        // Text that is empty by default is as good as unset, and must not pass a test for `*`.
        members.retain(|_, member| member.values != [""]);
        let name = node.text("name").unwrap_or_default();
        self.0.insert(name, Class { uses: node.json("useAs")?, members });
        Ok(())
    }

    /// The members of a class, if it is meant for one of these uses.
    pub fn members(&self, name: &str, uses: &[&str]) -> &Properties {
        const NONE: &Properties = &Properties::new();
        let fits =
            |it: &&Class| it.uses.is_empty() || it.uses.iter().any(|it| uses.contains(&&**it));
        self.0.get(name).filter(fits).map_or(NONE, |class| &class.members)
    }
}
