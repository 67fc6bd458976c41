//! The order of modules that `docs/architecture.md` gives is the one that the source keeps.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{UseTree, visit::Visit};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Every path that a file names, outside its tests.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn of(file: &Path) -> Vec<Vec<String>> {
        let mut paths = Self::default();
        paths.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
        paths.0
    }

    fn add(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(inner) => {
                path.push(inner.ident.to_string());
                return self.add(path, &inner.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add(path.clone(), item));
            }
            UseTree::Name(name) => path.push(name.ident.to_string()),
            UseTree::Rename(name) => path.push(name.ident.to_string()),
            UseTree::Glob(_) => {}
        }
        self.0.push(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// Only tests are written as inner modules.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

/// Each source file but the tests, by the path of its module.
fn modules() -> BTreeMap<Vec<String>, PathBuf> {
    let source = Path::new(ROOT).join("src");
    let (mut unread, mut modules) = (vec![source.clone()], BTreeMap::new());
    while let Some(path) = unread.pop() {
        let name = path.strip_prefix(&source).unwrap().with_extension("");
        let module: Vec<_> = name.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        let is_test =
            module.last().is_some_and(|name| name.ends_with("tests") || name == "testing");
        if path.is_dir() {
            unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|end| end == "rs") && module.len() > 1 && !is_test {
            modules.insert(module.into_iter().filter(|part| part != "mod").collect(), path);
        }
    }
    modules
}

/// The paths within the crate that a module names, each from the crate's root.
fn imports(module: &[String], file: &Path) -> Vec<Vec<String>> {
    let from_root =
        |path: Vec<String>| match path.iter().take_while(|part| *part == "super").count() {
            0 => (path.first()? == "crate").then(|| path[1..].to_vec()),
            up => Some([&module[..module.len() - up], &path[up..]].concat()),
        };
    Paths::of(file).into_iter().filter_map(from_root).filter(|path| !path.is_empty()).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| `src/`")).skip(2);
    let rows: Vec<_> = table.map_while(|line| line.split('|').nth(1)).collect();
    let row_of = |name: &str| rows.iter().position(|row| row.contains(&format!("`{name}/`")));
    let modules = modules();
    assert!(modules.len() > 100);
    for (module, file) in &modules {
        let own = row_of(&module[0]).unwrap_or_else(|| panic!("{} is not in the table", module[0]));
        for path in imports(module, file).iter().filter(|path| path[0] != module[0]) {
            // A name that is no module's comes through `lib.rs`.
            assert!(row_of(&path[0]).is_some_and(|row| row < own), "{file:?} imports {path:?}");
        }
    }
}

#[test]
fn the_files_of_a_folder_import_each_other_in_no_circle() {
    let modules = modules();
    for (folder, head) in modules.iter().filter(|(_, file)| file.ends_with("mod.rs")) {
        let is_child =
            |name: &String| modules.contains_key(&[folder, &[name.clone()][..]].concat());
        let passed_on: BTreeMap<_, _> = (Paths::of(head).into_iter())
            .filter(|path| path.len() == 2 && is_child(&path[0]))
            .map(|path| (path[1].clone(), path[0].clone()))
            .collect();
        let child_of = |path: &[String]| {
            let name = path.strip_prefix(&folder[..])?.first()?;
            if is_child(name) { Some(name.clone()) } else { passed_on.get(name).cloned() }
        };
        let mut needs = BTreeSet::new();
        for (module, file) in &modules {
            let Some(from) = child_of(module) else { continue };
            let others = imports(module, file).into_iter().filter_map(|path| child_of(&path));
            needs.extend(others.filter(|to| *to != from).map(|to| (from.clone(), to)));
        }
        // Peel off the imports of files that import nothing, until only circles are left.
        for _ in 0..needs.len() {
            let importers: BTreeSet<_> = needs.iter().map(|(from, _)| from.clone()).collect();
            needs.retain(|(_, to)| importers.contains(to));
        }
        assert!(needs.is_empty(), "in {folder:?}: {needs:?}");
    }
}
