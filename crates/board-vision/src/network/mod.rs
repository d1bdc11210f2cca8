//! The network that reads a square's view. `cargo xtask train` writes its weights.

mod look;

use std::sync::{Arc, LazyLock};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

use crate::view::{CHANNELS, HEIGHT, Node, Views, WIDTH};
pub(crate) use look::{CELLS, Chances, FEATURES, Look, Training, colours, piece};

/// So many views at a time keep the network's own values in the processor's cache.
const BATCH: usize = 8;
/// A whole board is worth starting up to so many threads for.
const MOST_THREADS: usize = 4;

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

static WEIGHTS: &[u8] = include_bytes!("weights.onnx");

/// The biases are the ln of how much commoner empty squares and pawns were in training than the other pieces.
static TRAINING: LazyLock<Training> = LazyLock::new(|| Training {
    fingerprint: crc32fast::hash(WEIGHTS),
    empty_bias: 2.2,
    pawn_bias: 0.83,
});

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    ModelOptions::with_ops(op_registry!(Conv, Relu))
        .enable_optimization(false)
        .load_static_slice(WEIGHTS)
        .expect("the weights are a valid model")
});

fn run(
    views: &Views<'_>,
    nodes: &[Node],
    options: RunOptions,
) -> Result<Vec<Look>, Box<dyn std::error::Error>> {
    let mut planes = Vec::with_capacity(nodes.len() * CHANNELS * HEIGHT * WIDTH);
    for &node in nodes {
        planes
            .extend(views.of(node).as_flattened().iter().map(|&byte| f32::from(byte) / 64.0 - 2.0));
    }
    let input = Value::from_shape([nodes.len(), CHANNELS, HEIGHT, WIDTH], planes)?;
    let wanted = [MODEL.node_id("features")?, MODEL.node_id("outputs")?];
    let [features, outputs] =
        MODEL.run_n(vec![(MODEL.node_id("views")?, input.into())], wanted, Some(options))?;
    let (_, features) = features.into_shape_vec::<f32, 4>()?;
    let (_, outputs) = outputs.into_shape_vec::<f32, 4>()?;
    let squares = features.as_chunks().0.iter().zip(outputs.as_chunks().0);
    Ok(squares.map(|(features, outputs)| Look::new(features, outputs, *TRAINING)).collect())
}

/// Reads some squares. One that is out of the picture has no look.
pub(crate) fn read(views: &Views<'_>, nodes: &[Node]) -> Vec<Option<Look>> {
    let shown: Vec<_> = nodes.iter().copied().filter(|&node| views.shows(node)).collect();
    if shown.is_empty() {
        return vec![None; nodes.len()];
    }
    // By default rten would keep a thread for each core. Like this the work leaves nothing behind.
    let threads = shown.len().div_ceil(2 * BATCH).min(MOST_THREADS).min(*CORES);
    let pool = ThreadPool::with_num_threads(threads);
    let options = RunOptions::default().with_thread_pool(Some(Arc::new(pool)));
    let mut looks = shown
        .chunks(BATCH)
        .flat_map(|batch| run(views, batch, options.clone()).expect("the views fit the model"));
    let look = |&node: &Node| if views.shows(node) { looks.next() } else { None };
    nodes.iter().map(look).collect()
}
