use std::collections::BTreeMap;
use std::sync::Arc;

use entailer_datalog::{Answer, Database, Footprint};
use entailer_facts::Changes;
use entailer_facts::triage::Accepted;
use entailer_kernel::{Clauses, Conflict};
use entailer_logic::{Digest, Document, Name, digest_of};
use entailer_report::{Case, Finding, Revision, Suppressed, Verdict};
use entailer_rules::{ClaimId, Crew, Fact};
use entailer_verifier::{ProofFile, Verifier};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::candidates::Candidates;
use crate::catalog::{Catalog, Edit, Touched};
use crate::checks::Acquittals;
use crate::checks::{self, Check, Context};
use crate::clusters::{Examined, Examiner, OUT_OF_TIME};
use crate::executor::Executor;
use crate::findings::{self, Findings, Group};
use crate::islands::{self, Settled};
use crate::issue::Issue;
use crate::layers::{Layer, Layers};
use crate::patience::Patience;
use crate::source::{Place, Source};
use crate::stale::Stale;
use crate::team::{Surroundings, Team};
use crate::theories::Theories;
use crate::{Error, Options, facts};

/// Few enough for a batch to stay in the cache, and for its memory to serve the next stage.
const CLAIMS_PER_BATCH: usize = 4_096;

/// The findings of a changing set of documents. A batch run is a session's first revision.
pub struct Session {
    asked: Options,
    /// As asked, and completed by the settings.
    pub(crate) options: Options,
    pub(crate) verifier: Verifier,
    pub(crate) catalog: Catalog,
    pub(crate) findings: Findings,
    dataflow: Executor,
    pub(crate) candidates: Candidates,
    pub(crate) theories: Theories,
    layers: Layers,
    /// What other processes found among the claims that `layers` was spared.
    elsewhere: Settled,
    /// By cluster.
    examined: BTreeMap<Digest, Examined>,
    pub(crate) database: Database,
    pub(crate) stale: Stale,
    pub(crate) team: Team,
    pub(crate) checks: Vec<Box<dyn Check>>,
    acquittals: Acquittals,
    revisions: u64,
}

impl Session {
    pub fn new(options: Options) -> Self {
        let verifier = Verifier::new(options.verifier.clone());
        Self {
            verifier: if options.keep_proofs { verifier.keeping_proofs() } else { verifier },
            catalog: Catalog::default(),
            findings: Findings::default(),
            dataflow: Executor::on_threads(options.workers),
            candidates: Candidates::default(),
            theories: Theories::default(),
            layers: Layers::new(options.max_overlap()),
            elsewhere: Settled::default(),
            examined: BTreeMap::new(),
            database: Database::default(),
            stale: Stale::default(),
            team: Team::default(),
            checks: checks::all(),
            acquittals: Acquittals::default(),
            revisions: 0,
            asked: options.clone(),
            options,
        }
    }

    /// Spares itself what a session of the same build found to be in order.
    #[must_use]
    pub fn trusting(self, acquittals: Acquittals) -> Self {
        Self { acquittals, ..self }
    }

    pub fn acquittals(&self) -> Acquittals {
        let mut acquittals = Acquittals::default();
        self.checks.iter().for_each(|check| check.acquit(&mut acquittals));
        acquittals
    }

    /// One revision, shared among processes. They keep nothing for a second, so all that is left to
    /// do with the session is to report on it.
    pub fn shared(options: Options, crew: Crew, files: Changes) -> Result<Arc<Self>, Error> {
        let mut session = Self { dataflow: Executor::on_processes(crew), ..Self::new(options) };
        session.revise(files).map(|_| Arc::new(session))
    }

    /// Replaces the files at these uris, where `None` removes one, as one revision.
    pub fn revise(&mut self, mut changes: Changes) -> Result<Revision, Error> {
        let mut solves = 0;
        self.findings.triage.revise(&changes);
        let unsettled = self.follow_settings();
        self.stale.revise(&mut changes, &mut self.database)?;
        let Self { database, verifier, options, checks, acquittals, .. } = self;
        let mut context = Context { database, verifier, options, solves: &mut solves, acquittals };
        checks.iter_mut().try_for_each(|check| check.revise(&changes, &mut context))?;

        self.team.observe(&changes, &mut self.database)?;

        let written = changes.into_par_iter().map(|(uri, it)| (uri, it.map(|it| it.document)));
        let mut edit = self.catalog.apply(sources(written));
        let (team, mut around) = self.team_and_surroundings();
        let asserted = team.assert(&edit, &mut around)?;
        edit.extend(self.catalog.apply(sources(asserted.into_par_iter())), &self.catalog);
        let mut changed = self.narrow(&edit)?;
        unsettled.iter().for_each(|&claim| self.candidates.clusters.touch(claim));
        changed.extend(unsettled);
        self.update_ledgers(changed, &edit)?;

        let mut conflicts = self.elsewhere.conflicts.clone();
        conflicts.extend(self.layers.conflicts());
        self.examine_clusters(&conflicts, &mut solves);
        conflicts.extend(self.examined.values().flat_map(|cluster| cluster.conflicts.clone()));
        let mut groups = findings::group_conflicts(conflicts, &self.catalog, &self.options);
        groups.extend(self.other_issues().into_iter().map(Group::from));

        let (tree, floor) = ((&self.catalog, &edit), self.options.floor());
        self.findings.prepare(&groups, tree, &self.verifier, floor, &mut solves);
        let (team, mut around) = self.team_and_surroundings();
        team.conclude(&mut around)?;
        let cases: Vec<_> = cases(&self.checks, &self.team).collect();
        let (removed, added) = self.findings.publish(&groups, &cases, &self.catalog, floor);
        let mut revision = Revision::new(self.revisions, self.verdict());
        (revision.removed, revision.added) = (removed, added);
        revision.solves = solves + self.layers.take_solves();
        self.revisions += 1;
        Ok(revision)
    }

    /// What fails the run first, then by place.
    pub fn findings(&self) -> Vec<Finding> {
        self.findings.all()
    }

    /// What a comment, the baseline or the settings have set aside.
    pub fn suppressed(&self) -> impl Iterator<Item = &Suppressed> {
        self.findings.triage.suppressed.values()
    }

    /// The entries of the baseline that accept a finding, or whose finding could not be looked for.
    pub fn baseline(&self) -> &[Accepted] {
        &self.findings.triage.kept
    }

    /// The most conflicts of one group that the baseline accepts, once it has these too.
    pub fn baseline_overlap(&self, added: &[Finding]) -> usize {
        self.findings.triage.overlap_with(added)
    }

    pub fn verdict(&self) -> Verdict {
        self.findings.verdict()
    }

    /// Answers the body of a rule, over the built-in relations and those of the team's rules.
    pub fn query(&mut self, query: &str) -> Result<Answer, Error> {
        let (team, mut around) = self.team_and_surroundings();
        team.query(query, &mut around)
    }

    /// What the Datalog database holds on to.
    pub fn footprint(&self) -> Result<Footprint, Error> {
        Ok(self.database.footprint()?)
    }

    /// What was found beside the ledger.
    pub(crate) fn cases(&self) -> impl Iterator<Item = &Case> {
        cases(&self.checks, &self.team)
    }

    fn team_and_surroundings(&mut self) -> (&mut Team, Surroundings<'_>) {
        let Self { team, database, checks, catalog, findings, options, .. } = self;
        (team, Surroundings { database, checks, catalog, findings, options })
    }

    /// The proofs that were too large for the report, if [`Options::keep_proofs`] is set.
    pub fn take_proofs(&self) -> ProofFile {
        self.verifier.take_proofs()
    }

    /// Takes up a new floor or cap. Returns the claims whose standing that may change.
    fn follow_settings(&mut self) -> Vec<Digest> {
        let next = self.findings.triage.complete(&self.asked);
        let last = std::mem::replace(&mut self.options, next);
        if (last.floor(), last.max_overlap()) == (self.options.floor(), self.options.max_overlap())
        {
            return Vec::new();
        }
        self.layers.set_cap(self.options.max_overlap());
        self.findings.forget_wording();
        self.team.forget_wording();
        self.catalog.ids().collect()
    }

    /// Runs the dataflow and grounds the theories. Returns the claims whose standing in the
    /// ledgers may have changed.
    fn narrow(&mut self, edit: &Edit) -> Result<Vec<Digest>, Error> {
        let Self { catalog, dataflow, candidates, theories, layers, options, .. } = self;
        let batch = |places: &mut dyn Iterator<Item = &Place>, weight| {
            let facts = places.flat_map(|place| facts::of(place.id(), place.statement()));
            Vec::from_iter(facts.map(|fact| (fact, weight)))
        };
        let gone = edit.touched.iter().filter(|claim| catalog.places(claim.id).is_empty());
        let mut batches = vec![batch(&mut gone.map(|claim| &claim.place), -1)];
        let arrivals = edit.arrivals.par_chunks(CLAIMS_PER_BATCH);
        batches.par_extend(arrivals.map(|places| batch(&mut places.iter(), 1)));
        let mut changed = candidates.absorb(dataflow.revise(batches)?);

        let is_regraded = |it: &&Touched| catalog.grade(it.id).is_some_and(|now| now != it.grade);
        let regraded = Vec::from_iter(edit.touched.iter().filter(is_regraded).map(|it| it.id));
        regraded.iter().for_each(|&claim| candidates.theories.touch(claim));
        let reclassified = theories.refresh(catalog, candidates, layers, options.verifier.timeout);
        // Only grounding shows that a claim is hard, so its cluster is asked for in a second step.
        let seeds = reclassified.iter().filter_map(|&(claim, was_hard)| {
            let weight = isize::from(theories.is_hard(claim)) - isize::from(was_hard);
            (weight != 0).then_some((Fact::NeedsCluster(ClaimId(claim.0)), weight))
        });
        candidates.absorb(dataflow.revise(vec![seeds.collect()])?);

        for claim in regraded.into_iter().chain(reclassified.into_iter().map(|(claim, _)| claim)) {
            candidates.clusters.touch(claim);
            changed.push(claim);
        }
        Ok(changed)
    }

    fn update_ledgers(&mut self, changed: Vec<Digest>, edit: &Edit) -> Result<(), Error> {
        let Self { catalog, candidates, theories, layers, options, dataflow, .. } = self;
        let mut changed = FxHashSet::from_iter(changed);
        let mut places = Vec::from_iter(edit.arrivals.iter().filter(|it| changed.remove(&it.id())));
        let mut older = Vec::from_iter(changed);
        older.sort_unstable();
        older.iter().for_each(|&claim| layers.remove(claim));
        places.extend(older.into_iter().filter_map(|claim| catalog.first_place(claim)));

        let admission = |place: &Place| {
            let (claim, statement) = (place.id(), place.statement());
            let is_wanted = candidates.contains(claim) && theories.exclusion(claim).is_none();
            (is_wanted && !statement.content.is_question()).then(|| {
                let formula = candidates.assumption_at(place);
                let clauses = Clauses::new(&formula, digest_of(&statement.scope));
                (claim, clauses, catalog.is_binding_at(place, options.floor()))
            })
        };
        let batches = places.par_chunks(CLAIMS_PER_BATCH);
        let wanted = batches.map(|it| Vec::from_iter(it.iter().copied().filter_map(admission)));
        let wanted = wanted.collect::<Vec<_>>().into_iter().flatten();
        match dataflow.crew() {
            Some(crew) => {
                let tree = (&*catalog, &*candidates, &*options);
                self.elsewhere = islands::share(wanted, crew, tree, layers)?;
            }
            None => layers.settle(wanted, options.verifier.timeout),
        }
        Ok(())
    }

    fn examine_clusters(&mut self, conflicts: &[(Layer, Conflict)], solves: &mut u64) {
        let stale = self.candidates.clusters.take_stale();
        let Self { catalog, candidates, theories, layers, verifier, options, .. } = self;
        let mut known: BTreeMap<Digest, Vec<(Layer, Conflict)>> = BTreeMap::new();
        for conflict in conflicts {
            let label = conflict.1.claims.first().and_then(|&k| candidates.clusters.label(k));
            if let Some(label) = label.filter(|label| stale.contains(label)) {
                known.entry(label).or_default().push(conflict.clone());
            }
        }
        let patience = Patience::for_theories(verifier.timeout());
        for label in stale {
            let (verifier, ran_out) = (&verifier.within(patience.allowed()), patience.start());
            let mut examiner =
                Examiner { catalog, candidates, theories, layers, verifier, options, solves };
            let examined = examiner.examine(label, known.get(&label).map_or(&[], Vec::as_slice));
            if examined.issues.iter().any(|issue| matches!(issue, Issue::Undecided { .. })) {
                ran_out();
            }
            if examined.conflicts.is_empty() && examined.issues.is_empty() {
                self.examined.remove(&label);
            } else {
                self.examined.insert(label, examined);
            }
        }
    }

    fn other_issues(&self) -> Vec<Issue> {
        let undecided = (self.layers.undecided().chain(self.elsewhere.undecided.iter().cloned()))
            .map(|claims| Issue::Undecided { claims, reason: OUT_OF_TIME.to_owned() });
        let of_clusters = self.examined.values().flat_map(|cluster| cluster.issues.clone());
        let issues = undecided.chain(self.theories.issues()).chain(of_clusters);
        findings::without_echoes(issues.collect(), &self.catalog)
    }
}

fn sources(
    documents: impl ParallelIterator<Item = (Name, Option<Document>)>,
) -> Vec<(Name, Option<Arc<Source>>)> {
    documents.map(|(uri, it)| (uri.clone(), it.map(|it| Source::new(uri, it)))).collect()
}

fn cases<'a>(checks: &'a [Box<dyn Check>], team: &'a Team) -> impl Iterator<Item = &'a Case> {
    checks.iter().flat_map(|check| check.cases()).chain(team.cases())
}
