use crate::{findings, sort};

const MIT: &str = "Copyright (c) Apache Street Press\n\nPermission is hereby granted, free of charge, to any\nperson obtaining a copy of this software.";

#[test]
fn a_readme_names_the_manifests_licence() {
    let caught = [
        "Plinth is licensed under the GNU General Public License v3.0.",
        "This project is distributed under the terms of the BSD 3-Clause license.",
        "Plinth is free software, released under the MPL-2.0.",
        "Plinth is a small library, which is licensed under the GPL.",
        "The code is Apache-2.0 licensed.",
        "## Licence\n\nISC © Ada",
        "## License\n\n[GPLv3](https://gnu.test)",
        "## License\n\nCopyright 2024 Ada. Licensed under Apache 2.",
        "## License\n\nLicensed under either of\n\n- Apache License, Version 2.0\n- MIT license\n\nat your option.",
        "## License\n\nDual-licensed under MIT or the Unlicense.",
        "License: AGPL-3.0-or-later",
        "This software is under the EPL 2.0.",
        "| | |\n|---|---|\n| License | ISC |",
        "## Legal\n\n© 2024 The MIT Press, Apache License 2.0",
        "This program is free software: you can redistribute it under the terms of the GNU GPL.",
        "![](https://img.shields.io/badge/license-Apache--2.0-blue)",
        "![License: GPL v3](https://shields.test/x.svg)",
        "By contributing, you agree that your contributions will be licensed under the ISC License.",
        "## Thanks\n\nTo all.\n\n---\n\nReleased under the Apache 2.0 license.",
    ];
    let clean = [
        "## License\n\nMIT",
        "## License\n\nMIT, except for the icons, which are Apache-2.0 licensed.",
        "## License\n\nMIT. The bundled parser is licensed under the BSD license.",
        "## License\n\nMIT\n\nOur dependencies have these licenses:\n\n- ISC\n- BSD-3-Clause",
        "## Third-party licenses\n\nApache-2.0",
        "Plinth includes Pedestal which is licensed under the GPL.",
        "Plinth is a front end to Pedestal, which is licensed under the GPL.",
        "Plinth was originally released under the GPL.",
        "## Credits\n\nBased on Pedestal. Licensed under the Apache License.\n\nThanks!",
        "It detects whether a file is licensed under the GPL.",
        "Plinth runs under Apache and nginx.",
        "Plinth is available under Apache or nginx.",
        "## Related\n\n- Pedestal - License: GPL-3.0",
        "--- fonts/README.md\n## License\n\nApache-2.0",
    ];
    let files = "--- README.md\n# Plinth\n\nTEXT\n--- package.json\n{\"name\": \"plinth\", \"license\": \"MIT\"}";
    sort(files, "but package.json declares MIT", &caught, &clean);
}

#[test]
fn a_vaguer_name_or_half_of_a_dual_licence_agrees() {
    let files = "--- README.md\n## License\n\nTEXT\n--- Cargo.toml\n[package]\nlicense = \"BSD-3-Clause OR GPL-2.0-or-later\"";
    let caught = ["BSD 2-Clause", "GNU GPL version 1", "LGPL"];
    sort(
        files,
        "declares BSD-3-Clause or GPL-2.0",
        &caught,
        &["BSD", "New BSD License", "GPL", "GPLv2+", "GNU GPL version 3"],
    );
}

#[test]
fn a_licence_file_is_told_by_its_text() {
    let files = "--- pyproject.toml\n[project]\nlicense = { text = \"Apache 2.0\" }\n--- TEXT";
    let both = format!("LICENSE-MIT\n{MIT}\n--- LICENSE-APACHE\nApache License\nVersion 2.0");
    let caught = [
        &*format!("LICENSE.txt\n{MIT}"),
        "COPYING\nGNU GENERAL PUBLIC LICENSE\nVersion 3, 29 June 2007",
        "LICENCE.md\n# BSD 2-Clause License",
    ];
    let mixed = format!(
        "LICENSE\n{MIT}\n{}\nThe server is under the Apache License.",
        "Text. ".repeat(200)
    );
    let clean =
        [&*both, &*mixed, "LICENSE\nAll rights reserved.", &*format!("vendor/x/LICENSE\n{MIT}")];
    sort(files, "but pyproject.toml declares Apache-2.0", &caught, &clean);
}

#[test]
fn without_a_manifest_the_licence_file_answers() {
    assert_eq!(
        findings(&format!("--- LICENSE\n{MIT}\n--- README.md\n## License\n\nApache 2.0")),
        [
            "README.md:3 LICENSE:1: README.md says the licence is Apache-2.0, but LICENSE is the text \
          of MIT (write MIT here, or change LICENSE)"
        ]
    );
}

#[test]
fn a_member_inherits_its_licence() {
    let files = "--- Cargo.toml\n[workspace.package]\nlicense = \"MIT/Apache-2.0\"\n\
                 --- a/Cargo.toml\n[package]\nname = \"a\"\nlicense.workspace = true\n--- a/README.md\nLicense: TEXT";
    sort(files, "a/README.md:1 Cargo.toml:2", &["MPL 2.0"], &["MIT or Apache-2.0"]);
}

#[test]
fn a_licence_file_that_is_named_after_something_else_is_not_the_packages() {
    let files =
        format!("--- package.json\n{{\"name\": \"a\", \"license\": \"ISC\"}}\n--- TEXT\n{MIT}");
    sort(&files, "MIT", &["LICENSE", "MIT-LICENSE.txt"], &["ICON-SET-LICENSE", "LICENSE.fonts.md"]);
}

#[test]
fn a_further_licence_beside_a_members_manifest_is_for_a_part_of_it() {
    let files =
        format!("--- a/package.json\n{{\"name\": \"a\", \"license\": \"ISC\"}}\n--- a/TEXT\n{MIT}");
    sort(&files, "MIT", &["LICENSE"], &["LICENSE-MIT"]);
}

#[test]
fn a_manifest_with_one_unknown_licence_among_others_denies_none() {
    let files = "--- README.md\n## License\n\nMIT\n--- pyproject.toml\n[project]
classifiers = ['License :: OSI Approved :: BSD License', 'License :: OSI Approved :: TEXT']";
    let known = ["zlib/libpng License", "GNU General Public License v3 or later (GPLv3+)"];
    sort(files, "declares BSD or", &known, &["Nokia Open Source License"]);
}

#[test]
fn the_terms_for_contributions_are_not_the_packages() {
    let files = "--- README.md\n# Awl\n\n## License\n\nTEXT\n--- Cargo.toml\n[package]\nname = 'awl'\nlicense = 'MIT'";
    let clean =
        ["What you send in shall be dual licensed under the Apache License and the MIT license."];
    sort(files, "declares MIT", &["MIT or Apache 2.0."], &clean);
}

#[test]
fn one_licence_that_a_manifest_leaves_out_is_one_finding() {
    let found = findings(&format!(
        "--- README.md\n# Awl\n\nAwl is licensed under the MIT license.
--- LICENSE\n{MIT}\n\nAltered source versions must be plainly marked as such.
--- Cargo.toml\n[package]\nname = 'awl'\nlicense = 'Zlib'"
    ));
    assert_eq!(found.len(), 1, "{found:?}");
}

#[test]
fn a_badge_may_add_the_licence_of_a_part() {
    let files = "--- README.md\n![License: TEXT](https://example.com/b.svg)\n--- package.json\n{\"license\": \"MIT\"}";
    sort(files, "ISC", &["ISC"], &["MIT + ISC"]);
}
