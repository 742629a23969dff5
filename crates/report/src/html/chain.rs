//! The cargo chain as a graph: industries and cargoes in columns, from raw goods on the left.

use std::collections::{BTreeMap, VecDeque};

use maud::{Markup, html};

use super::scene::Trade;
use super::{label_width, shortened};

const ROW: f64 = 30.0;
const BOX_HEIGHT: f64 = 22.0;
const GAP: f64 = 64.0;
/// How often each node moves towards its neighbours, which undoes most crossings.
const SWEEPS: usize = 8;

struct Node<'a> {
    name: &'a str,
    /// `None` for a cargo.
    trade: Option<&'a Trade>,
    sources: Vec<usize>,
    targets: Vec<usize>,
    column: usize,
    /// In rows from the middle of the picture.
    row: f64,
}

fn graph(trades: &[Trade]) -> Vec<Node<'_>> {
    let node =
        |name, trade| Node { name, trade, sources: Vec::new(), targets: Vec::new(), column: 0, row: 0.0 };
    let mut nodes: Vec<_> = trades.iter().map(|trade| node(trade.name.as_str(), Some(trade))).collect();
    let mut cargoes = BTreeMap::new();
    for (index, trade) in trades.iter().enumerate() {
        let inputs = trade.inputs.iter().map(|name| (name, true));
        for (name, is_input) in inputs.chain(trade.outputs.iter().map(|name| (name, false))) {
            let cargo = *cargoes.entry(name).or_insert(nodes.len());
            if cargo == nodes.len() {
                nodes.push(node(name, None));
            }
            let (from, to) = if is_input { (cargo, index) } else { (index, cargo) };
            nodes[from].targets.push(to);
            nodes[to].sources.push(from);
        }
    }
    nodes
}

/// Puts each node as few steps from a raw industry as cargo can reach it in, so cycles need no special care.
fn assign_columns(nodes: &mut [Node]) {
    let mut is_placed = vec![false; nodes.len()];
    let is_raw = |index: &usize| nodes[*index].trade.is_some_and(|it| it.is_raw || it.inputs.is_empty());
    let mut queue: VecDeque<_> = (0..nodes.len()).filter(is_raw).map(|index| (index, 0)).collect();
    // A cargo that nothing makes starts a chain of its own, and so does a cycle that nothing feeds.
    let mut strays: Vec<_> = (0..nodes.len()).collect();
    strays.sort_by_key(|&index| !nodes[index].sources.is_empty());
    let mut strays = strays.into_iter();
    while let Some((index, column)) =
        queue.pop_front().or_else(|| strays.next().map(|it| (it, usize::from(nodes[it].trade.is_none()))))
    {
        if !std::mem::replace(&mut is_placed[index], true) {
            nodes[index].column = column;
            queue.extend(nodes[index].targets.iter().map(|&target| (target, column + 1)));
        }
    }
    // What only consumes can wait for all of its cargoes.
    for index in 0..nodes.len() {
        if nodes[index].targets.is_empty() && nodes[index].trade.is_some() {
            nodes[index].column =
                nodes[index].sources.iter().map(|&it| nodes[it].column + 1).max().unwrap_or(0);
        }
    }
}

/// Orders each column, and returns the columns.
fn assign_rows(nodes: &mut [Node]) -> Vec<Vec<usize>> {
    let mut columns = vec![Vec::new(); nodes.iter().map(|node| node.column + 1).max().unwrap_or(0)];
    nodes.iter().enumerate().for_each(|(index, node)| columns[node.column].push(index));
    for sweep in 0..SWEEPS {
        for column in &mut columns {
            let pull = |&index: &usize| {
                let node = &nodes[index];
                let behind = node.sources.iter().filter(|&&it| nodes[it].column < node.column);
                let ahead = node.targets.iter().filter(|&&it| sweep > 0 && nodes[it].column > node.column);
                let rows: Vec<_> = behind.chain(ahead).map(|&it| nodes[it].row).collect();
                if rows.is_empty() { node.row } else { rows.iter().sum::<f64>() / rows.len() as f64 }
            };
            column.sort_by(|a, b| pull(a).total_cmp(&pull(b)));
            for (at, &index) in column.iter().enumerate() {
                nodes[index].row = at as f64 - (column.len() - 1) as f64 / 2.0;
            }
        }
    }
    columns
}

pub(super) fn chain(trades: &[Trade]) -> Markup {
    let mut nodes = graph(trades);
    assign_columns(&mut nodes);
    let columns = assign_rows(&mut nodes);
    let widest = |column: &Vec<usize>| {
        column.iter().map(|&it| label_width(&shortened(nodes[it].name))).fold(0.0, f64::max)
    };
    let widths: Vec<_> = columns.iter().map(|column| (widest(column) + 16.0).round()).collect();
    let left = |column: usize| widths[..column].iter().map(|width| width + GAP).sum::<f64>() + GAP / 4.0;
    let height = columns.iter().map(Vec::len).max().unwrap_or(0) as f64 * ROW;
    let middle = |node: &Node| height / 2.0 + node.row * ROW;
    let curve = |from: &Node, to: &Node| {
        let (x1, y1, x2, y2) =
            (left(from.column) + widths[from.column], middle(from), left(to.column), middle(to));
        format!("M{x1} {y1}C{} {y1} {} {y2} {x2} {y2}", x1 + GAP * 0.6, x2 - GAP * 0.6)
    };
    let edges =
        || nodes.iter().flat_map(|from| from.targets.iter().map(|&to| &nodes[to]).map(move |to| (from, to)));
    let path = |is_forward| -> String {
        edges()
            .filter(|(from, to)| (to.column > from.column) == is_forward)
            .map(|(from, to)| curve(from, to))
            .collect()
    };
    let width = left(columns.len()) - GAP / 2.0;
    html! {
        .wide {
            svg.chain role="img" aria-label="Cargo chain" viewBox={ "0 0 " (width) " " (height) }
                style=(format!("max-width:{width}px;min-width:{:.0}px", width * 0.62)) {
                path.back d=(path(false)) {}
                path.forward d=(path(true)) {}
                @for node in &nodes {
                    @let (x, y, width) = (left(node.column), middle(node), widths[node.column]);
                    @let kind = node.trade.map_or("cargo", |it| if it.is_raw { "raw" } else { "works" });
                    g.(kind).absent[node.trade.is_some_and(|it| it.count == 0)] {
                        title { (node.name) }
                        path.inward d=(node.sources.iter().map(|&it| curve(&nodes[it], node)).collect::<String>()) {}
                        path.outward d=(node.targets.iter().map(|&it| curve(node, &nodes[it])).collect::<String>()) {}
                        rect x=(x) y=(y - BOX_HEIGHT / 2.0) width=(width) height=(BOX_HEIGHT)
                            rx=(if node.trade.is_some() { 3 } else { 11 }) {}
                        text x=(x + width / 2.0) y=(y + 4.0) { (shortened(node.name)) }
                    }
                }
            }
        }
        ul.legend {
            li { "Cargo moves to the right, and back along dotted lines." }
            li { "A dashed box is not on the map." }
            li { "Point at a box to follow its lines." }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycles_and_unsupplied_industries_get_columns() {
        let names = |names: &str| names.split_whitespace().map(String::from).collect();
        let trade = |name: &str, is_raw, inputs, outputs| Trade {
            name: name.into(),
            count: 1,
            is_raw,
            inputs: names(inputs),
            outputs: names(outputs),
        };
        let trades = [
            trade("mine", true, "tools", "ore"),
            trade("forge", false, "ore", "tools"),
            trade("shop", false, "ore tools", ""),
            trade("mill", false, "grain", "flour"),
        ];
        let mut nodes = graph(&trades);
        assign_columns(&mut nodes);
        let column = |name| nodes.iter().find(|node| node.name == name).unwrap().column;
        assert_eq!(["mine", "ore", "forge", "tools", "shop"].map(column), [0, 1, 2, 3, 4]);
        assert_eq!(["grain", "mill", "flour"].map(column), [1, 2, 3]);
    }
}
