import { testCalls } from "../../../support/fixture.ts";

const library = (folder, name, code = "pub fn pack() {}") => `
    //- ${folder}/Cargo.toml
    package.name = "${name}"
    //- ${folder}/src/lib.rs
    ${code}`;

testCalls({
  "the manifest says which crate a name means": `
    //- Cargo.toml
    workspace.dependencies.shared = { path = "far/shared" }
    patch.crates-io.patched = { path = "patched" }
    ${library("codec", "codec")}${library("fast", "fast-codec")}${library("far/shared", "shared")}
    ${library("shared", "shared")}${library("patched", "patched")}${library("published", "published")}
    //- app/Cargo.toml
    package.name = "app"
    [dependencies]
    codec = { package = "fast-codec", path = "../fast/" }
    published = "1"
    patched = "1"
    [target.'cfg(unix)'.dev-dependencies]
    shared.workspace = true
    //- app/src/lib.rs
    pub fn own() {}
    //- app/src/main.rs
    fn main() {
      codec::pack(); // -> fast/src/lib.rs#pack
      shared::pack(); // -> far/shared/src/lib.rs#pack
      patched::pack(); // -> patched/src/lib.rs#pack
      published::pack(); // -> published/src/lib.rs#pack?
      app::own(); // -> own
      fast_codec::pack();
    }`,
  "a macro leaves its crate only when it is exported": `
    ${library("lib", "lib", "macro_rules! hidden { () => {} }\n    #[macro_export] macro_rules! shown { () => {} }")}
    ${library("stranger", "stranger", "fn f() { shown!(); }")}
    //- app/Cargo.toml
    package.name = "app"
    dependencies.lib.path = "../lib"
    //- app/src/main.rs
    fn main() { hidden!(); assert!(shown!()); } // -> shown`,
  "a macro hides the standard one only where it is in reach": `
    //- src/lib.rs
    #[macro_use] mod handed;
    mod kept; mod user;
    //- src/handed.rs
    macro_rules! println { () => {} }
    macro_rules! info { () => {} }
    //- src/kept.rs
    macro_rules! writeln { () => {} }
    macro_rules! info { () => {} }
    fn f() { writeln!(); } // -> writeln
    fn g() { info!(); } // -> kept.rs#info
    //- src/user.rs
    use log::info;
    fn f() {
      println!(); // -> println
      writeln!(); // -> writeln?
      std::println!(); info!();
    }`,
  "items inside a macro are read, and a call binds to each twin": `
    //- lib.rs
    cfg_net! {
        /// Connects.
        #[inline]
        pub fn connect() {}
    }
    cfg_if::cfg_if! {
        if #[cfg(unix)] {
            fn open() {}
        } else if #[cfg(wasm)] {
            fn open() {}
        } else {
            fn open() {}
        }
    }
    struct S;
    impl S { #[cfg(a)] fn run(&self) {} #[cfg(not(a))] fn run(&self) {} }
    struct W<T>(T);
    impl W<u8> { fn run(&self) {} }
    impl W<u16> { fn run(&self) {} }
    fn f(s: S) {
      connect(); // -> connect
      open(); // -> lib.rs#open open~2 open~3
      s.run(); // -> lib.rs#S.run S.run~2
      W(1).run(); // -> lib.rs#W.run? W.run~2?
    }`,
  "a macro whose arguments only begin like items stays as it is": `
    //- lib.rs
    routes! { fn index => "/" }
    fn f() { f() } // -> f`,
  "a module does not hide the function of its name": `
    //- lib.rs
    mod value { pub fn value() {} }
    use value::value;
    fn f() { value() } // -> value.value`,
});
