//! Runs `wasm-bindgen` for `cargo xtask web`: `bindings MODULE.wasm FOLDER`.
//!
//! As a member of the workspace it has the version that the module was built with, and nobody has to
//! install it. It is no part of `xtask`, which the tests of every crate compile.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("expected a module and a folder") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("recorder").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)
}
