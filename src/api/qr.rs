//! A link as a QR code: `/api/qr`.

use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct QrRequest {
    /// Up to 500 bytes.
    pub text: String,
}

/// A QR code, without the light margin of four modules that it needs.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct QrBody {
    /// `#` is a dark module, and `.` a light one.
    pub rows: Vec<String>,
}

impl QrBody {
    /// `None` if `text` is too long for a code that a camera could read.
    pub fn of(text: &str) -> Option<Self> {
        let code = (text.len() <= 500)
            .then(|| qrcode::QrCode::with_error_correction_level(text, qrcode::EcLevel::L))?
            .ok()?;
        let row = |modules: &[qrcode::Color]| {
            modules.iter().map(|module| module.select('#', '.')).collect()
        };
        Some(Self { rows: code.to_colors().chunks(code.width()).map(row).collect() })
    }

    /// Two rows to a line of text, within the margin that it needs. The blocks are the light modules.
    pub fn in_half_blocks(&self) -> Vec<String> {
        const MARGIN: usize = 4;
        let side = self.rows.len() + 2 * MARGIN;
        let is_light = |x: usize, y: usize| {
            let module = self
                .rows
                .get(y.wrapping_sub(MARGIN))
                .and_then(|row| row.as_bytes().get(x.wrapping_sub(MARGIN)));
            module != Some(&b'#')
        };
        let block = |x, y| {
            [[' ', '▄'], ['▀', '█']][usize::from(is_light(x, y))][usize::from(is_light(x, y + 1))]
        };
        (0..side).step_by(2).map(|y| (0..side).map(|x| block(x, y)).collect()).collect()
    }
}

#[test]
fn a_code_in_the_terminal_has_a_light_margin_of_four_modules() {
    let lines = QrBody::of("link").unwrap().in_half_blocks();
    let is_light = |text: &str| text.chars().all(|block| block == '█');
    assert!(lines[..2].iter().chain(&lines[lines.len() - 2..]).all(|line| is_light(line)));
    assert!(lines.iter().all(|line| line.starts_with("████") && line.ends_with("████")));
    assert!(lines[2].starts_with("████ ▄▄▄▄▄ "));
}
