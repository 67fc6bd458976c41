//! Tables as plain text.

use comfy_table::{CellAlignment, Table, presets::NOTHING};

/// Lines up `rows` in columns, two spaces apart. The first `numeric` columns are aligned right.
pub(crate) fn columns(numeric: usize, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).add_rows(rows);
    for (at, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if at < numeric {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}
