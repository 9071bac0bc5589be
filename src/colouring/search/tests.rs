//! The tabu table against a plain count, and extraction on hidden classes.

use fearless_simd::{Level, dispatch};
use rand::RngExt;

use super::table::Table;
use super::{Cost, Extraction};
use crate::colouring::ColourOptions;
use crate::colouring::instance::Instance;
use crate::colouring::kinds::chromatic::Chromatic;
use crate::colouring::portfolio::{Task, Turn};
use crate::graph::named;
use crate::random::seeded;
use crate::{Budget, Graph};

/// Makes the table's moves, and checks that each is one of the best.
fn follow<C: Cost>(name: &str, colours: usize, level: Level) {
    let (graph, meter, mut random) =
        (named(name, 1).unwrap(), Budget::default().start(), seeded(2));
    let (vertices, short) = (graph.vertex_count(), [1, 3]);
    let list = |vertex: usize| vertex.is_multiple_of(7).then_some(&short[..]);
    let instance =
        Instance::new(graph.adjacency().clone(), list, colours as u32, usize::MAX, &meter).unwrap();
    let mut table = Table::<C>::new(instance, &meter).unwrap();
    let mut tabu_until = vec![vec![0; colours]; vertices];
    dispatch!(level, simd => table.reset(simd, &vec![0; vertices], &meter)).unwrap();
    for now in 1..300 {
        let colouring = table.colouring().to_vec();
        let seen = |v: usize, c: usize| {
            graph.neighbours(v).filter(|&u| colouring[u] as usize == c).count() as i32
        };
        let (aspiration, mut moves) = (random.random_range(-3..1), Vec::new());
        for (vertex, tabu_until) in tabu_until.iter().enumerate() {
            let own = colouring[vertex] as usize;
            let clashes = table.clashes(vertex, own);
            assert_eq!(clashes.as_(), seen(vertex, own));
            table.set_movable(vertex, clashes > C::zero(), clashes);
            for colour in
                table.instance.lists.of(vertex).filter(|&c| c != own && clashes > C::zero())
            {
                let change = seen(vertex, colour) - clashes.as_();
                moves.extend(
                    (tabu_until[colour] < now || change < aspiration)
                        .then_some((change, vertex, colour)),
                );
            }
        }
        let best = dispatch!(level, simd => table.best_move(simd, aspiration, now, &mut random));
        assert_eq!(best.as_ref().map(|best| best.change), moves.iter().map(|it| it.0).min());
        let Some(best) = best else { continue };
        assert!(moves.contains(&(best.change, best.vertex, best.colour)));
        let (old, last) = (colouring[best.vertex] as usize, now + random.random_range(0..40));
        table.forbid(best.vertex, old, last);
        tabu_until[best.vertex][old] = last;
        dispatch!(level, simd => table.recolour(simd, best.vertex, best.colour as u32));
    }
}

#[test]
fn each_move_is_a_best_one_at_either_width_and_on_any_instruction_set() {
    for (name, colours) in [("gnp:70,0.9", 20), ("gnp:130,0.2", 5), ("gnp:300,0.02", 3)] {
        for level in [Level::baseline(), Level::new()] {
            follow::<u16>(name, colours, level);
            follow::<u32>(name, colours, level);
        }
    }
}

#[test]
fn extraction_finds_hidden_classes() {
    let whole = named("gnp:240,0.55", 1).unwrap();
    let graph = Graph::from_edges(240, whole.edges().filter(|(u, v)| u % 16 != v % 16)).unwrap();
    let (options, meter) = (ColourOptions::default(), Budget::default().start());
    let (problem, mut task) = (Chromatic::new(&graph, &options), Extraction::new(1));
    let bounds = problem.bounds(&meter);
    while task.take_turn(&bounds, u64::MAX, &meter).unwrap() != Turn::Finished {}
    assert_eq!(bounds.finish().upper, 16);
}
