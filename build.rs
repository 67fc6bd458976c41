//! The server embeds the browser client's folder, so a new file there must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=web/client");
}
