//! Formats with a grammar of brackets or tags.

pub mod dot;
pub mod gexf;
pub mod gml;
pub mod graphml;
pub mod node_link;
pub mod pairs;
mod xml;
