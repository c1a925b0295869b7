//! Grid, simple, list and CSV tables. A cell is its pieces of lines.

use super::{Item, Lines, inline};
use crate::lines::{is_blank, split_while};
use crate::sink::Sink;

type Row<'a> = Vec<Vec<&'a str>>;

/// A drawing with more is no table, and each line costs as many steps as there are columns.
const MOST_COLUMNS: usize = 64;

/// Returns what follows the table that `lines` open with.
pub(super) fn read<'l, 'a>(sink: &mut Sink, lines: Lines<'l, 'a>) -> Option<Lines<'l, 'a>> {
    let border = lines[0].trim_end();
    let is_of = |marks: &str| border.len() > 3 && border.chars().all(|c| marks.contains(c));
    let (rows, rest) = match () {
        _ if border.starts_with("+-") && is_of("+-") => grid(lines),
        _ if border.starts_with('=') && border.contains(' ') && is_of("= ") => simple(lines),
        _ => return None,
    };
    emit(sink, border, &rows);
    Some(rest)
}

fn emit(sink: &mut Sink, at: &str, rows: &[Row]) {
    sink.table(at, rows, |sink, pieces| {
        for (index, piece) in
            pieces.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).enumerate()
        {
            if index > 0 {
                sink.space(piece);
            }
            inline(sink, piece);
        }
    });
}

/// Adds the pieces of a line that start at these columns.
fn add<'a>(row: &mut Row<'a>, line: &'a str, starts: &[usize]) {
    let mut cuts = line
        .char_indices()
        .enumerate()
        .filter(|(column, _)| starts.binary_search(column).is_ok())
        .map(|it| it.1.0)
        .peekable();
    row.resize(starts.len(), Vec::new());
    for cell in row {
        let Some(start) = cuts.next() else { break };
        cell.push(line[start..cuts.peek().copied().unwrap_or(line.len())].trim_matches('|'));
    }
}

fn grid<'l, 'a>(lines: Lines<'l, 'a>) -> (Vec<Row<'a>>, Lines<'l, 'a>) {
    let (own, rest) = split_while(lines, |it| it.starts_with(['+', '|']));
    let mut starts = Vec::from_iter(own[0].match_indices('+').map(|it| it.0).take(MOST_COLUMNS));
    starts.pop();
    let row = |lines: &[&'a str]| {
        let mut row = Row::new();
        lines.iter().for_each(|it| add(&mut row, it.trim_end(), &starts));
        row
    };
    (own.split(|it| it.starts_with('+')).filter(|it| !it.is_empty()).map(row).collect(), rest)
}

fn simple<'l, 'a>(lines: Lines<'l, 'a>) -> (Vec<Row<'a>>, Lines<'l, 'a>) {
    let starts = Vec::from_iter(
        [0].into_iter().chain(lines[0].match_indices(" =").map(|it| it.0 + 1)).take(MOST_COLUMNS),
    );
    let mut rows = Vec::<Row>::new();
    for (at, line) in lines.iter().enumerate().skip(1) {
        let is_a_border = line.starts_with(['=', '-']) && line.chars().all(|c| "=- \r".contains(c));
        if is_a_border && lines.get(at + 1).is_none_or(|it| is_blank(it)) {
            return (rows, &lines[at + 1..]);
        }
        // A line whose first column is empty goes on with the row above.
        if !is_a_border && !is_blank(line) {
            rows.extend((!line.starts_with(' ') || rows.is_empty()).then(Row::new));
            rows.last_mut().into_iter().for_each(|row| add(row, line, &starts));
        }
    }
    (rows, &[])
}

pub(super) fn listed(sink: &mut Sink, at: &str, content: Lines) {
    fn items<'a>(mut lines: Lines<'_, 'a>) -> Vec<Vec<&'a str>> {
        let mut all = Vec::new();
        while let Some((item, rest)) = Item::opening(split_while(lines, is_blank).1) {
            all.push(item.body);
            lines = rest;
        }
        all
    }
    emit(sink, at, &Vec::from_iter(items(content).iter().map(|row| items(row))));
}

pub(super) fn separated<'a>(
    sink: &mut Sink,
    at: &str,
    body: Lines<'_, 'a>,
    content: Lines<'_, 'a>,
) {
    let row = |line: &'a str| {
        let mut is_quoted = false;
        let cells = line.split(|c| {
            is_quoted ^= c == '"';
            c == ',' && !is_quoted
        });
        Row::from_iter(cells.map(|it| vec![it.trim().trim_matches('"')]))
    };
    let header = body.iter().find_map(|it| it.strip_prefix(":header:"));
    emit(
        sink,
        at,
        &Vec::from_iter(
            header.into_iter().chain(content.iter().copied().filter(|it| !is_blank(it))).map(row),
        ),
    );
}
