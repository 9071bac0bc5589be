//! Says whether the target gets the SAT solver, and links the command with a static libstdc++ where
//! there is one. CaDiCaL needs that library, and loading it takes a fifth of a short run.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_sat)");
    // `cfg!` here would describe the host.
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if cfg!(feature = "sat") && target("ENV") != "msvc" {
        println!("cargo::rustc-cfg=has_sat");
    }
    #[cfg(all(feature = "cli", feature = "sat"))]
    if target("OS") == "linux"
        && let Some(folder) = folder_with_only_the_archive()
    {
        println!("cargo::rustc-link-arg-bins=-L{folder}");
    }
}

/// The linker searches it before the system's folders, where it would prefer the shared library.
#[cfg(all(feature = "cli", feature = "sat"))]
fn folder_with_only_the_archive() -> Option<String> {
    let mut compiler = cc::Build::new().cpp(true).try_get_compiler().ok()?.to_command();
    let archive = compiler.arg("-print-file-name=libstdc++.a").output().ok()?.stdout;
    let folder = std::env::var("OUT_DIR").ok()?;
    std::fs::copy(str::from_utf8(&archive).ok()?.trim(), format!("{folder}/libstdc++.a")).ok()?;
    Some(folder)
}
