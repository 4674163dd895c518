fn main() {
    // The built-in scenarios are embedded by a macro, which cannot tell cargo that a file was added.
    println!("cargo::rerun-if-changed=scenarios");
}
