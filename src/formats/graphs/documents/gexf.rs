//! GEXF, by its primer. A vertex is labelled with its `id`. Nested nodes are part of the graph,
//! and times are passed over, so that a dynamic graph is the union of its states.

use rustc_hash::FxHashMap;

use super::xml::{self, Dialect, Draft, Tag};
use crate::Result;
use crate::formats::graphs::builder::Id;
use crate::formats::graphs::spec::{Reader, Spec};
use crate::formats::table::number;

pub const SPEC: Spec = Spec {
    extensions: &["gexf"],
    opens: |input| Ok(xml::root(input)?.is_some_and(|root| root == Gexf::ROOT)),
    has_attributes: true,
    ..Spec::new("GEXF", Reader::Stateful(xml::read::<Gexf>))
};

#[derive(Default)]
struct Gexf {
    /// The title of each attribute of nodes, by its id.
    titles: FxHashMap<String, String>,
    directed_by_default: bool,
}

#[derive(Default)]
enum Element {
    NodeAttributes,
    Node(Id),
    #[default]
    Other,
}

impl Dialect for Gexf {
    const ROOT: &str = "gexf";
    type Element = Element;

    fn open(&mut self, tag: &Tag, around: &mut [Element], draft: &mut Draft) -> Result<Element> {
        let (builder, label) = (&mut draft.builder, draft.label.as_deref());
        match (tag.name(), &*around) {
            ("graph", _) => {
                draft.name = tag.optional("name")?.filter(|name| !name.is_empty());
                let default = tag.optional("defaultedgetype")?;
                self.directed_by_default = default.is_some_and(|kind| kind == "directed");
            }
            ("attributes", _) if tag.optional("class")?.is_none_or(|class| class == "node") => {
                return Ok(Element::NodeAttributes);
            }
            ("attribute", [.., Element::NodeAttributes]) => {
                self.titles.extend(tag.optional("id")?.zip(tag.optional("title")?));
            }
            ("node", _) => {
                let id = builder.node(&tag.required("id")?)?;
                if let Some(text) = tag.optional("label")? {
                    builder.describe(id, "label", &text, label)?;
                }
                return Ok(Element::Node(id));
            }
            ("attvalue", &[.., Element::Node(id), _]) => {
                // Version 1.0 says `id` for `for`.
                let key = tag.optional("for")?.map_or_else(|| tag.required("id"), Ok)?;
                let title = self.titles.get(&key).unwrap_or(&key);
                builder.describe(id, title, &tag.required("value")?, label)?;
            }
            ("position", &[.., Element::Node(id)]) => {
                for key in ["x", "y"] {
                    builder.locate(id, key, &tag.optional(key)?.unwrap_or_default());
                }
            }
            ("edge", _) => {
                let weight = tag.optional("weight")?.as_deref().and_then(number);
                builder.edge(&tag.required("source")?, &tag.required("target")?, weight)?;
                let own = tag.optional("type")?.map(|kind| kind == "directed");
                builder.directed |= own.unwrap_or(self.directed_by_default);
            }
            _ => {}
        }
        Ok(Element::Other)
    }

    fn close(&mut self, _: Element, _: &str, _: &mut [Element], _: &mut Draft) -> Result<()> {
        Ok(())
    }
}
