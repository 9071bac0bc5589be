//! GraphML, by the GraphML Primer. A vertex is labelled with its `id`, ports are passed over, and a
//! nested graph is part of the graph around it.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::xml::{self, Dialect, Draft, Tag};
use crate::formats::excerpt;
use crate::formats::graphs::builder::{Id, weight};
use crate::formats::graphs::spec::{Output, Reader, Spec, Writer};
use crate::formats::table::number;
use crate::{Error, Graph, Precolouring, Result};

pub const SPEC: Spec = Spec {
    extensions: &["graphml"],
    // XML of no known kind comes here to be refused by name.
    opens: |input| Ok(xml::root(input)?.is_some_and(|root| root != "gexf")),
    has_attributes: true,
    writer: Some(Writer {
        holds_many: true,
        envelope: (OPENING, "</graphml>\n"),
        ..Writer::new(write)
    }),
    ..Spec::new("GraphML", Reader::Stateful(xml::read::<GraphMl>))
};

const OPENING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
"#;

#[derive(Default)]
struct GraphMl {
    /// The name of each attribute, by the id of its key.
    names: FxHashMap<String, String>,
}

#[derive(Default)]
enum Element {
    Graph {
        directed: bool,
    },
    Node(Id),
    Edge(Id, Id, Option<f64>),
    /// With the id of its key. No tag within it is GraphML's.
    Data(String),
    /// Where yEd keeps the text that it draws.
    DrawnLabel,
    #[default]
    Other,
}

impl Dialect for GraphMl {
    const ROOT: &str = "graphml";
    type Element = Element;

    fn open(&mut self, tag: &Tag, around: &mut [Element], draft: &mut Draft) -> Result<Element> {
        let builder = &mut draft.builder;
        if around.iter().any(|element| matches!(element, Element::Data(_))) {
            let owner = around.iter().rev().find_map(|element| match element {
                Element::Node(id) => Some(*id),
                _ => None,
            });
            if let Some(id) = owner.filter(|_| tag.name() == "Geometry") {
                // yEd gives a corner and a size, with y growing downwards.
                let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| {
                    tag.optional(key).ok().flatten().and_then(|text| number(&text)).unwrap_or(0.0)
                });
                builder.locate(id, "pos", &format!("{},{}", x + width / 2.0, -y - height / 2.0));
            }
            return Ok(if tag.name() == "NodeLabel" {
                Element::DrawnLabel
            } else {
                Element::Other
            });
        }
        let by_default = around.iter().rev().find_map(|element| match element {
            Element::Graph { directed } => Some(*directed),
            _ => None,
        });
        Ok(match tag.name() {
            "key" => {
                self.names.extend(tag.optional("id")?.zip(tag.optional("attr.name")?));
                Element::Other
            }
            "graph" => {
                if by_default.is_none() {
                    draft.name = tag.optional("id")?.filter(|id| id != "G");
                }
                let own = tag.optional("edgedefault")?.map(|value| value == "directed");
                Element::Graph { directed: own.or(by_default) == Some(true) }
            }
            "node" => Element::Node(builder.node(&tag.required("id")?)?),
            "edge" => {
                let own = tag.optional("directed")?.map(|value| value == "true" || value == "1");
                builder.directed |= own.or(by_default) == Some(true);
                let u = builder.id(&tag.required("source")?)?;
                Element::Edge(u, builder.id(&tag.required("target")?)?, None)
            }
            "data" => Element::Data(tag.optional("key")?.unwrap_or_default()),
            name @ ("hyperedge" | "locator") => {
                return Err(Error::input(format!("a {name} cannot be read")));
            }
            _ => Element::Other,
        })
    }

    fn close(
        &mut self,
        element: Element,
        text: &str,
        around: &mut [Element],
        draft: &mut Draft,
    ) -> Result<()> {
        let (builder, label) = (&mut draft.builder, draft.label.as_deref());
        let is_owner = |element: &&mut Element| {
            matches!(element, Element::Node(_) | Element::Edge(..) | Element::Graph { .. })
        };
        match (element, around.iter_mut().rfind(is_owner)) {
            (Element::Edge(u, v, weight), _) => return builder.join(u, v, weight),
            (Element::Data(key), Some(&mut Element::Node(id))) if !text.is_empty() => {
                let name = self.names.get(&key).filter(|_| label != Some(&key)).unwrap_or(&key);
                builder.describe(id, name, text.trim(), label)?;
            }
            (Element::Data(key), Some(Element::Edge(_, _, own))) => {
                *own = weight(self.names.get(&key).unwrap_or(&key), text).or(*own);
            }
            (Element::DrawnLabel, Some(&mut Element::Node(id))) if !text.is_empty() => {
                builder.describe(id, "label", text.trim(), label)?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// Line breaks and tabs become references, since a reader turns bare ones into spaces.
fn escaped(label: &str) -> Result<String> {
    let mut text = String::new();
    for c in label.chars() {
        match c {
            '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => text += &format!("&#{};", u32::from(c)),
            ..' ' | '\u{fffe}' | '\u{ffff}' => {
                let label = excerpt(label);
                return Err(Error::input(format!(
                    "the label {label} has a character that XML cannot hold"
                )));
            }
            _ => text.push(c),
        }
    }
    Ok(text)
}

fn write(output: &mut Output, graph: &Graph, _: &Precolouring) -> Result<()> {
    let ids =
        (0..graph.vertex_count()).map(|v| escaped(&graph.label(v))).collect::<Result<Vec<_>>>()?;
    writeln!(output, r#"  <graph edgedefault="undirected">"#)?;
    for id in &ids {
        writeln!(output, r#"    <node id="{id}"/>"#)?;
    }
    for (u, v) in graph.edges_and_loops() {
        writeln!(output, r#"    <edge source="{}" target="{}"/>"#, ids[u], ids[v])?;
    }
    Ok(writeln!(output, "  </graph>")?)
}
