//! Paths that a page names and the tree lacks.
//!
//! Most missing paths are not stale: they are in the reader's project, are made later, or are no
//! paths at all. So one counts only if it starts in a folder that exists, its sentence takes it
//! to be there, and the page is evidently about this tree.

mod addresses;
mod anchor;
mod drawing;
mod wording;

use entailer_base::uri;
use entailer_base::uri::is_docs_folder;
use entailer_document::Heading;
use entailer_inventory::files::{exists, is_spelt_out, lookalike, of_the_tree};
use entailer_mentions::tokens::Kind;
use entailer_workspace::role::{has_status, is_a_draft, is_of_a_skill};
use rustc_hash::FxHashSet;

use self::anchor::{Anchored, Fate, Written, is_tool_state};
use self::wording::Stance;
use super::Topic;
use super::context::Tally;
use super::reading::{Reading, Sentence, Spot, cuts, words};

pub(super) const TOPIC: Topic =
    Topic { concerns: |text| text.contains('/') || text.contains('─'), read };

/// The most that one page reports.
const MOST_DEAD: usize = 200;

/// A missing path that the page takes to be there.
struct Suspect<'a> {
    spot: Spot<'a>,
    written: Written<'a>,
    target: Anchored,
    heading: Option<usize>,
    stance: Stance,
}

#[derive(Default)]
struct Survey<'a> {
    alive: FxHashSet<&'a str>,
    /// Those that the page says are made later, or are gone.
    excused: FxHashSet<&'a str>,
    suspects: Vec<Suspect<'a>>,
}

fn read(reading: &mut Reading) {
    let mut survey = Survey::default();
    for sentence in reading.sentences(|passage| passage.text.contains('/')) {
        survey.read_sentence(reading, &sentence);
    }
    survey.read_titles(reading);
    survey.read_commands(reading);
    let Survey { alive, excused, mut suspects } = survey;
    suspects.retain(|suspect| !excused.contains(suspect.written.path));
    let dead: FxHashSet<_> = suspects.iter().map(|suspect| suspect.written.path).collect();
    let tally = Tally { alive: alive.len(), dead: dead.len() };
    suspects.retain(|suspect| is_about_this_tree(reading, suspect, tally));
    // A record still means a page that has only moved, and one in force means any such file.
    if !suspects.is_empty() && reading.file.is_a_record(reading.inquiry) {
        let is_in_force = has_status(reading.file.text, "accepted");
        suspects.retain(|it| {
            it.target.has_lookalike && (is_in_force || uri::is_document(it.written.path))
        });
    }
    suspects.truncate(MOST_DEAD);
    suspects
        .retain(|it| it.target.has_lookalike || !is_spelt_out(it.written.path, reading.inquiry));
    for Suspect { spot, written, target, .. } in suspects {
        claim(reading, &spot, &target.uri);
        if written.path != target.uri {
            let text = format!("{} is not in the tree: there is no {}", written.path, target.uri);
            reading.add("", [of_the_tree(exists(target.uri).negated(), text)]);
        }
    }
    drawing::read(reading);
    addresses::read(reading);
}

fn claim(reading: &mut Reading, spot: &Spot, uri: &str) {
    let mut claim = reading.claim(spot, exists(uri.into()), format!("names {uri}"));
    if let Some(other) = lookalike(uri, reading.inquiry) {
        // The page may leave out the folders that both are in.
        let (wrong, right) = uri::parting(uri, &other);
        claim = reading.file.lines.correct(claim, spot.range.clone(), wrong, right);
    }
    reading.add("", [claim]);
}

/// Whether the line also has a pattern for such paths, as `docs/*.draft.md` is.
fn illustrates_a_glob(line: &str, path: &str) -> bool {
    let mut patterns = line.split('`').skip(1).step_by(2).filter(|code| code.contains('*'));
    patterns.any(|pattern| {
        let (start, end) = (pattern.split('*').next(), pattern.rsplit('*').next());
        path.starts_with(start.unwrap_or_default())
            && end.is_some_and(|end| !end.is_empty() && path.ends_with(end))
    })
}

fn is_about_this_tree(reading: &Reading, suspect: &Suspect, tally: Tally) -> bool {
    let Suspect { written, target, .. } = suspect;
    // A site has the same folders as the sites and apps that its pages tell their readers to make.
    let base = target.uri.strip_suffix(written.path).unwrap_or_default();
    if base.split('/').any(is_docs_folder) && !uri::is_document(written.path)
        || is_a_draft(reading.file.text)
    {
        return false;
    }
    if reading.addresses_contributors(suspect.heading) {
        return !tally.is_foreign() && !is_tool_state(written.path);
    }
    // With no folder to tie it to this tree, `./run.sh` may be anyone's.
    if !written.path.contains('/') {
        return false;
    }
    let is_pointed_at = suspect.stance == Stance::Points;
    let is_telling = target.has_lookalike
        || !is_of_a_skill(&reading.file.standing.place)
            && (target.depth > 1 || is_pointed_at && reading.is_at_the_front());
    suspect.stance != Stance::AddressesReader
        && !written.could_be_anyones()
        && (tally.vouches() || is_telling && !tally.is_foreign())
}

impl<'a> Survey<'a> {
    fn read_sentence(&mut self, reading: &mut Reading<'a, '_>, sentence: &Sentence<'a>) {
        for (before, rest) in cuts(&sentence.words) {
            let Some((word, after)) = rest.split_first() else { continue };
            // A link is judged by where it leads.
            let is_linked =
                || sentence.passage.links.iter().any(|(text, _)| text.contains(&word.range.start));
            // Outside a code span, Markdown takes `__tests__` for bold type.
            let is_as_written = || sentence.spot(word.range.clone()).range.len() == word.text.len();
            let written = Written::parse(word.text).filter(|written| match word.kind {
                Kind::Code => !is_linked(),
                Kind::Word => written.has_extension() && !is_linked() && is_as_written(),
                Kind::Quoted | Kind::Mark => false,
            });
            let Some(written) = written else { continue };
            let is_folder = wording::calls_it_a_folder(before, after);
            let Some(target) = self.missing(reading, written, is_folder) else { continue };

            if wording::excuses(before, after) {
                self.excused.insert(written.path);
                continue;
            }
            let (spot, heading) = (sentence.spot(word.range.clone()), sentence.passage.heading);
            if !wording::is_hypothetical(reading, sentence, written.path, before, after)
                && !illustrates_a_glob(reading.file.lines.around(spot.range.start), written.path)
            {
                let stance = wording::stance(before, after);
                self.suspects.push(Suspect { spot, written, target, heading, stance });
            }
        }
    }

    /// A guide to the code may give each file a section. In a manual, that shows the reader's file.
    fn read_titles(&mut self, reading: &mut Reading<'a, '_>) {
        for (at, Heading { title, withheld, .. }) in reading.passages.headings.iter().enumerate() {
            let heading = Some(at);
            if withheld.is_some()
                || !title.text.contains('/')
                || !title.links.is_empty()
                || !reading.addresses_contributors(heading)
                || reading.is_of_another_time(heading)
            {
                continue;
            }
            let words = words(&title.text);
            for (before, rest) in cuts(&words) {
                if let [word, after @ ..] = rest
                    && word.kind == Kind::Code
                    && let Some(written) = Written::parse(word.text)
                    && !wording::excuses(before, after)
                    && !wording::supposes(before, written.path)
                    && let Some(target) = self.missing(reading, written, false)
                {
                    let spot = Spot { range: title.source(word.range.clone()), text: &title.text };
                    let stance = Stance::Points;
                    self.suspects.push(Suspect { spot, written, target, heading, stance });
                }
            }
        }
    }

    /// A script that a command runs must be there. Any other path in a command may be its output.
    fn read_commands(&mut self, reading: &mut Reading<'a, '_>) {
        for command in super::commands::all(reading) {
            let script = command.script();
            for (word, range) in &command.words {
                let Some(written) = Written::parse(word).or_else(|| Written::script(word)) else {
                    continue;
                };
                if script != Some(word) {
                    self.excused.extend(command.makes_files().then_some(written.path));
                } else if command.is_at_home()
                    && let Some(target) = self.missing(reading, written, false)
                {
                    let spot = Spot { range: range.clone(), text: command.text };
                    let heading = command.heading;
                    self.suspects.push(Suspect {
                        spot,
                        written,
                        target,
                        heading,
                        stance: Stance::Points,
                    });
                }
            }
        }
    }

    fn missing(
        &mut self,
        reading: &mut Reading,
        written: Written<'a>,
        is_folder: bool,
    ) -> Option<Anchored> {
        match written.locate(reading, is_folder) {
            Fate::Missing(target) => return Some(target),
            Fate::Present => drop(self.alive.insert(written.path)),
            Fate::Unknown => {}
        }
        None
    }
}
