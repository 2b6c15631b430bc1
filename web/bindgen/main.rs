//! Writes the JavaScript that calls a WebAssembly module: `bindgen MODULE FOLDER`.
//!
//! It shares the engine's lock file, so the two always agree on `wasm-bindgen`'s version.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        anyhow::bail!("give the module and the folder");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true).generate(folder)
}
