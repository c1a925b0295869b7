//! What can be asked for when a project is installed, built or used in a workflow.

use entailer_base::data::Node;
use entailer_base::lines::Lines;
use entailer_base::{spelling, uri};
use entailer_logic::Name;
use entailer_workspace::inquiry::{Inquiry, Text};

use crate::manifest::{Ecosystem, Package, Repository};
use crate::owner::{Closure, Owner};
use crate::project::Project;
use crate::symbols::sources::FIRST_LINE;

/// The extras of a Python package of the tree, or the features of a crate.
pub fn of_package(ecosystem: Ecosystem, name: &str, inquiry: &mut Inquiry) -> Option<Owner> {
    inquiry.derive((ecosystem, spelling::folded(name)), |inquiry, (ecosystem, name)| {
        let packages = Package::under("", *ecosystem, inquiry);
        let mut called = packages
            .iter()
            .filter(|it| it.manifest.name.as_ref().is_some_and(|it| spelling::folded(it) == *name));
        owner([called.next().filter(|_| called.next().is_none())?])
    })
}

/// Those that a command in the project's own folder may name.
pub fn of_workspace(ecosystem: Ecosystem, folder: &str, inquiry: &mut Inquiry) -> Option<Owner> {
    inquiry.derive((ecosystem, Name::from(folder)), |inquiry, (ecosystem, folder)| {
        let mut packages = Package::under(folder, *ecosystem, inquiry);
        packages.sort_by_key(|it| it.uri.len());
        // An example may be a member too.
        owner(&packages).map(|it| Owner {
            closure: it.closure.local_if(packages.len() > 1 || packages[0].manifest.is_workspace),
            ..it
        })
    })
}

fn owner<'p>(packages: impl IntoIterator<Item = &'p Package>) -> Option<Owner> {
    let mut packages = packages.into_iter().peekable();
    let first = *packages.peek()?;
    let mut members = Vec::new();
    for package in packages {
        members.extend(package.manifest.features.clone()?);
    }
    let name = first.manifest.name.clone().unwrap_or_else(|| first.uri.clone());
    Some(Owner {
        name,
        place: Some((first.uri.clone(), FIRST_LINE)),
        members,
        closure: Closure::Closed,
    })
}

/// The inputs of the action that a workflow `uses`, if it is one of this tree.
pub fn inputs(uses: &str, project: &Project, inquiry: &mut Inquiry) -> Option<Owner> {
    let action = uses.split('@').next()?;
    let folder = match action.strip_prefix("./") {
        Some(folder) => folder.to_owned(),
        None => {
            let address = format!("github:{action}");
            let (repository, folder) = Repository::opening(&address)?;
            let packages = Package::all_in("", inquiry);
            let mut own =
                packages.iter().filter_map(|it| it.manifest.repository.as_ref()).peekable();
            let is_ours = if own.peek().is_some() {
                own.any(|it| *it == repository)
            } else {
                project.is_called(action.split('/').nth(1)?)
            };
            is_ours.then(|| folder.to_owned())?
        }
    };
    let mut files = ["action.yml", "action.yaml"]
        .into_iter()
        .map(|it| uri::join(folder.trim_end_matches('/'), it));
    let (file, text) = files.find_map(|it| inquiry.parsed::<Text>(&it).map(|text| (it, text)))?;
    let root = Node::from_yaml(&text.0).ok()?;
    let inputs = root.entry("inputs");
    let mut members = Vec::from_iter(
        inputs.iter().flat_map(|it| it.node.entries()).map(|it| Name::from(&*it.key)),
    );
    // The runner takes these for any action that is an image.
    members.extend(
        root.at(&["runs", "image"])
            .into_iter()
            .flat_map(|_| ["args", "entrypoint"].map(Name::from)),
    );
    let span = inputs.map_or(FIRST_LINE, |it| Lines::new(&text.0).span(it.key_range.clone()));
    Some(Owner {
        name: action.into(),
        place: Some((file, span)),
        members,
        closure: Closure::Closed,
    })
}

/// The options and cache variables of the nearest `CMakeLists.txt` that has any.
pub fn cmake_options(page: &str, inquiry: &mut Inquiry) -> Option<Owner> {
    uri::ancestors(page).find_map(|folder| {
        let file = uri::join(folder, "CMakeLists.txt");
        let text = inquiry.parsed::<Text>(&file)?;
        let calls = text.0.split(')').filter_map(|it| it.split_once('('));
        let declares = |(command, arguments): &(&str, &str)| {
            command.to_lowercase().trim_end().ends_with("option") || arguments.contains(" CACHE ")
        };
        let members = Vec::from_iter(
            calls.filter(declares).filter_map(|it| it.1.split_whitespace().next()).map(Name::from),
        );
        // Any other file of the build may read a variable.
        let owner = Owner {
            name: file.clone(),
            place: Some((file, FIRST_LINE)),
            members,
            closure: Closure::Local,
        };
        Some(owner).filter(|it| !it.members.is_empty())
    })
}
