use std::{fs, path::Path};

pub(super) fn replay(target: &str, check: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/fuzzing/seeds").join(target);
    let seeds: Vec<_> = fs::read_dir(folder).unwrap().map(|seed| seed.unwrap().path()).collect();
    assert!(!seeds.is_empty());
    for seed in seeds {
        println!("{}", seed.display());
        check(&fs::read(seed).unwrap());
    }
}

macro_rules! replay_each {
    ($($target:ident),*) => {$(
        #[test]
        fn $target() {
            replay(stringify!($target), super::$target);
        }
    )*};
}

replay_each!(bot, engine, position, record, results, script, table, typed);
