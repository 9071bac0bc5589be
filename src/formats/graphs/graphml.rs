//! GraphML, by the GraphML Primer. A vertex is labelled with its `id`, data and ports are passed
//! over, and a nested graph is part of the graph around it.

use std::io::Write;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;

use super::GraphRecord;
use super::builder::{Builder, Id, Order};
use crate::formats::input::Bytes;
use crate::formats::{Input, excerpt};
use crate::{Error, ErrorKind, Graph, Result, limits};

/// A graph of its own lies directly within `graphml`.
const GRAPH_DEPTH: usize = 2;

pub(super) struct Reader {
    xml: quick_xml::Reader<Bytes<Input>>,
    /// How many elements are open.
    depth: usize,
    /// Nothing can be trusted after malformed XML.
    broken: bool,
}

/// A graph whose closing tag is still to come.
#[derive(Default)]
struct Draft {
    builder: Builder,
    nodes: FxHashSet<Id>,
    name: Option<String>,
    line: u64,
    /// The depth of the open `data` element, within which no tag is GraphML's.
    data: Option<usize>,
    /// The depth of each open `graph` element, and whether its edges are directed by default.
    defaults: Vec<(usize, bool)>,
    directed: bool,
    fault: Option<Error>,
}

impl Reader {
    pub fn new(input: Input) -> Self {
        let mut xml = quick_xml::Reader::from_reader(Bytes(input));
        xml.config_mut().expand_empty_elements = true;
        Self { xml, depth: 0, broken: false }
    }

    pub fn read(&mut self) -> Result<Option<GraphRecord>> {
        if self.broken {
            return Ok(None);
        }
        let draft = self.draft().map_err(|error| error.at_line(self.line()));
        self.broken = draft.is_err();
        draft?.map(Draft::finish).transpose()
    }

    fn line(&self) -> u64 {
        self.xml.get_ref().0.number() + 1
    }

    fn draft(&mut self) -> Result<Option<Draft>> {
        let (mut buffer, mut draft) = (Vec::new(), None::<Draft>);
        loop {
            buffer.clear();
            match self.xml.read_event_into(&mut buffer).map_err(malformed)? {
                Event::Start(tag) => {
                    self.depth += 1;
                    limits::check(self.depth as u128, limits::NESTING, "levels of elements")?;
                    let name = tag.local_name().into_inner();
                    if self.depth == 1 && name != "graphml" {
                        let name = excerpt(name);
                        return Err(Error::input(format!(
                            "this XML is {name}; export the graph as GraphML"
                        )));
                    } else if name == "graph" && self.depth == GRAPH_DEPTH {
                        draft = Some(Draft { line: self.line(), ..Draft::default() });
                    }
                    if let Some(draft) =
                        draft.as_mut().filter(|d| d.fault.is_none() && d.data.is_none())
                    {
                        draft.fault =
                            draft.add(&tag, self.depth).err().map(|e| e.at_line(self.line()));
                    }
                }
                Event::End(_) => {
                    let closed = self.depth;
                    self.depth = closed.saturating_sub(1);
                    match &mut draft {
                        Some(_) if closed == GRAPH_DEPTH => return Ok(draft),
                        Some(open) if open.data == Some(closed) => open.data = None,
                        Some(open) => {
                            open.defaults.pop_if(|&mut (depth, _)| depth == closed);
                        }
                        None => {}
                    }
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => return Err(Error::input("the file ends before its closing tags")),
                _ => {}
            }
        }
    }
}

impl Draft {
    fn add(&mut self, tag: &BytesStart, depth: usize) -> Result<()> {
        let name = tag.local_name().into_inner();
        let optional = |key: &str| -> Result<Option<String>> {
            let found = tag.try_get_attribute(key).map_err(|error| malformed(error.into()))?;
            let value = found.map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0));
            Ok(value.transpose().map_err(malformed)?.map(String::from))
        };
        let required =
            |key| optional(key)?.ok_or_else(|| Error::input(format!("the {name} has no {key}")));
        match name {
            "graph" => {
                if depth == GRAPH_DEPTH {
                    self.name = optional("id")?.filter(|id| id != "G");
                }
                let own = optional("edgedefault")?.map(|value| value == "directed");
                self.defaults.push((depth, own.unwrap_or(self.directed_by_default())));
            }
            "node" => {
                let id = required("id")?;
                if !self.nodes.insert(self.builder.vertex(&id)?) {
                    return Err(Error::input(format!("two nodes have the id {}", excerpt(id))));
                }
            }
            "edge" => {
                self.builder.edge(&required("source")?, &required("target")?)?;
                let own = optional("directed")?.map(|value| value == "true" || value == "1");
                self.directed |= own.unwrap_or(self.directed_by_default());
            }
            "data" => self.data = Some(depth),
            "hyperedge" | "locator" => {
                return Err(Error::input(format!("a {name} cannot be read")));
            }
            _ => {}
        }
        Ok(())
    }

    fn directed_by_default(&self) -> bool {
        self.defaults.last().is_some_and(|&(_, directed)| directed)
    }

    fn finish(mut self) -> Result<GraphRecord> {
        self.fault.map_or(Ok(()), Err)?;
        let declared = |id| self.nodes.contains(id);
        if !self.builder.edges().iter().all(|(u, v)| declared(u) && declared(v)) {
            self.builder
                .warnings
                .push("some edges end at vertices with no node; they are added".into());
        }
        let record = self.builder.finish(Order::Declared, self.line)?;
        Ok(GraphRecord { name: self.name, ..record }.warn_if_directed(self.directed))
    }
}

fn malformed(error: quick_xml::Error) -> Error {
    match error {
        quick_xml::Error::Io(error) => Error::new(ErrorKind::Io, error.to_string()),
        quick_xml::Error::Encoding(_) => Error::input("this is not UTF-8; save the file as UTF-8"),
        error => Error::input(format!("bad XML: {error}")),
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

pub(super) fn write(output: &mut impl Write, graph: &Graph) -> Result<()> {
    let ids =
        (0..graph.vertex_count()).map(|v| escaped(&graph.label(v))).collect::<Result<Vec<_>>>()?;
    writeln!(output, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(output, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    writeln!(output, r#"  <graph edgedefault="undirected">"#)?;
    for id in &ids {
        writeln!(output, r#"    <node id="{id}"/>"#)?;
    }
    for (u, v) in graph.edges_and_loops() {
        writeln!(output, r#"    <edge source="{}" target="{}"/>"#, ids[u], ids[v])?;
    }
    Ok(writeln!(output, "  </graph>\n</graphml>")?)
}
