//! GEXF, by its primer. A vertex is labelled with its `id`. Nested nodes are part of the graph,
//! and times are passed over, so that a dynamic graph is the union of its states.

use rustc_hash::FxHashMap;

use super::xml::{self, Dialect, Draft, Tag};
use crate::Result;
use crate::formats::graphs::builder::{Id, is_list, is_weight};
use crate::formats::graphs::spec::{Reader, Spec};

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
    /// The title and the default value of each that bears on colouring.
    defaults: Vec<(String, String)>,
    directed_by_default: bool,
}

#[derive(Default)]
enum Element {
    NodeAttributes,
    /// With its title.
    NodeAttribute(String),
    Default,
    Node(Id),
    Edge(Id, Id, Option<f64>),
    #[default]
    Other,
}

impl Dialect for Gexf {
    const ROOT: &str = "gexf";
    type Element = Element;

    fn open(&mut self, tag: &Tag, around: &mut [Element], draft: &mut Draft) -> Result<Element> {
        let (builder, label) = (&mut draft.builder, draft.label.as_deref());
        match (tag.name(), around) {
            ("graph", _) => {
                draft.name = tag.optional("name")?.filter(|name| !name.is_empty());
                let default = tag.optional("defaultedgetype")?;
                self.directed_by_default = default.is_some_and(|kind| kind == "directed");
                builder.omit_weights_of_one();
            }
            ("attributes", _) if tag.optional("class")?.is_none_or(|class| class == "node") => {
                return Ok(Element::NodeAttributes);
            }
            ("attribute", [.., Element::NodeAttributes]) => {
                if let Some((id, title)) = tag.optional("id")?.zip(tag.optional("title")?) {
                    self.titles.insert(id, title.clone());
                    return Ok(Element::NodeAttribute(title));
                }
            }
            ("default", _) => return Ok(Element::Default),
            ("node", _) => {
                let id = builder.node(&tag.required("id")?)?;
                if let Some(text) = tag.optional("label")? {
                    builder.describe(id, "label", &text, label)?;
                }
                for (title, value) in &self.defaults {
                    builder.describe(id, title, value, None)?;
                }
                return Ok(Element::Node(id));
            }
            ("attvalue", &mut [.., Element::Node(id), _]) => {
                // Version 1.0 says `id` for `for`.
                let key = tag.optional("for")?.map_or_else(|| tag.required("id"), Ok)?;
                let title = self.titles.get(&key).unwrap_or(&key);
                builder.describe(id, title, &tag.required("value")?, label)?;
            }
            ("attvalue", [.., Element::Edge(_, _, weight), _])
                if tag.optional("for")?.is_some_and(|key| is_weight(&key)) =>
            {
                *weight = builder.edge_weight(&tag.required("value")?)?;
            }
            ("position", &mut [.., Element::Node(id)]) => {
                for key in ["x", "y"] {
                    builder.locate(id, key, &tag.optional(key)?.unwrap_or_default());
                }
            }
            ("edge", _) => {
                let weight = builder.edge_weight(&tag.optional("weight")?.unwrap_or_default())?;
                let u = builder.id(&tag.required("source")?)?;
                let v = builder.id(&tag.required("target")?)?;
                let own = tag.optional("type")?.map(|kind| kind == "directed");
                builder.directed |= own.unwrap_or(self.directed_by_default);
                return Ok(Element::Edge(u, v, weight));
            }
            _ => {}
        }
        Ok(Element::Other)
    }

    fn close(
        &mut self,
        element: Element,
        text: &str,
        around: &mut [Element],
        draft: &mut Draft,
    ) -> Result<()> {
        match (element, around.last()) {
            (Element::Edge(u, v, weight), _) => draft.builder.join(u, v, weight)?,
            (Element::Default, Some(Element::NodeAttribute(title)))
                if is_weight(title) || is_list(title) =>
            {
                self.defaults.push((title.clone(), text.to_owned()));
            }
            _ => {}
        }
        Ok(())
    }
}
