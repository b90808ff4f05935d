//! The tests of the public API and the command. They are one program, since each program more
//! compiles the shared code again, and leaves a core idle while its last test runs.

mod api;
#[cfg(feature = "cli")]
mod assignment;
mod backends;
#[cfg(feature = "cli")]
mod book_plans;
#[cfg(feature = "cli")]
mod books;
#[cfg(unix)]
mod c_interface;
#[cfg(feature = "cli")]
mod code_pages;
#[cfg(feature = "cli")]
mod commands;
mod common;
#[cfg(feature = "cli")]
mod damage;
#[cfg(feature = "cli")]
mod datasets;
#[cfg(all(feature = "cli", unix))]
mod files;
mod generate;
mod generated;
mod hints;
mod hunt;
#[cfg(feature = "format")]
mod kinds;
#[cfg(feature = "format")]
mod layouts;
#[cfg(feature = "cli")]
mod limits;
mod minlex;
#[cfg(feature = "format")]
mod notes;
mod orders;
#[cfg(all(feature = "cli", unix))]
mod other_programs;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "picture")]
mod pictures;
mod pins;
mod proofs;
mod rating;
#[cfg(feature = "format")]
mod reader_law;
#[cfg(feature = "cli")]
mod reading;
#[cfg(feature = "cli")]
mod replies;
mod resources;
#[cfg(feature = "cli")]
mod sizes;
#[cfg(feature = "cli")]
mod stated_rules;
#[cfg(feature = "cli")]
mod statements;
mod transforms;
#[cfg(feature = "cli")]
mod variant_boards;
#[cfg(feature = "cli")]
mod variant_budgets;
#[cfg(feature = "cli")]
mod variant_commands;
#[cfg(feature = "cli")]
mod variant_design;
#[cfg(feature = "variant")]
mod variant_documents;
#[cfg(feature = "variant")]
mod variant_drafts;
#[cfg(feature = "cli")]
mod variant_equivalence;
#[cfg(feature = "cli")]
mod variant_files;
#[cfg(feature = "variant")]
mod variant_general;
#[cfg(feature = "cli")]
mod variant_imports;
#[cfg(feature = "variant")]
mod variant_orders;
#[cfg(all(feature = "picture", feature = "variant"))]
mod variant_pictures;
#[cfg(feature = "variant")]
mod variant_steps;
#[cfg(feature = "cli")]
mod variant_workbench;
#[cfg(feature = "variant")]
mod variants;
