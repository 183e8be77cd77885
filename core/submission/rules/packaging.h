// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/rules/rule.h"

/// How a tree, a submitter, a system and a model are put together.
namespace assay::submission::rules {

inline const Rule treeEmpty{.id = "tree.empty",
                            .scope = RuleScope::Tree,
                            .kind = FaultKind::Packaging,
                            .description = "The tree, a system, a model or (from v6.0) a submitter has no result.",
                            .advice = "Add the results, or remove the folder.",
                            .stricter = "Both checkers pass a tree without results."};

inline const Rule archiveMember{
    .id = "archive.member",
    .scope = RuleScope::Tree,
    .kind = FaultKind::Packaging,
    .description = "A member of an archive has an absolute path or `..` in it, or cannot be unpacked safely.",
    .advice = "Pack the archive again from within its folder. A copy that Assay saves leaves this member out."};

inline const Rule treeStray{.id = "tree.stray",
                            .scope = RuleScope::Tree,
                            .kind = FaultKind::Packaging,
                            .description = "A file lies in a division, or one that is not .md or .pdf in the root.",
                            .advice = "Move it into your submitter's folder, or out of the tree.",
                            .clutter = true};

inline const Rule treeLayout{.id = "tree.layout",
                             .scope = RuleScope::Submitter,
                             .kind = FaultKind::Packaging,
                             .description = "A submitter uses the layout of another round.",
                             .advice = "Apply the fix that converts the layout."};

inline const Rule uploadName{.id = "upload.name",
                             .scope = RuleScope::Submitter,
                             .kind = FaultKind::Packaging,
                             .description = "A name starts with a dot, holds a space or is __pycache__.",
                             .advice = "Rename or remove it.",
                             .clutter = true};

inline const Rule uploadSize{.id = "upload.size",
                             .scope = RuleScope::Submitter,
                             .kind = FaultKind::Packaging,
                             .description = "A file is over the round's size limit.",
                             .advice = "Remove it, and say in a README where it can be had.",
                             .clutter = true};

inline const Rule uploadLink{.id = "upload.link",
                             .scope = RuleScope::Submitter,
                             .kind = FaultKind::Packaging,
                             .description =
                                 "A link is broken, loops or leaves the tree; in v5.x also a link to a file.",
                             .advice = "Replace the link with a copy of what it should point at, or remove it.",
                             .stricter = "Both checkers follow links out of the tree, which break on upload.",
                             .clutter = true};

inline const Rule uploadEmptyDir{.id = "upload.empty-dir",
                                 .scope = RuleScope::Submitter,
                                 .kind = FaultKind::Packaging,
                                 .description = "A folder is empty.",
                                 .advice = "Remove it: git cannot hold an empty folder.",
                                 .clutter = true};

inline const Rule submitterCalibration{
    .id = "submitter.calibration",
    .scope = RuleScope::Submitter,
    .kind = FaultKind::Packaging,
    .description = "A closed or network submitter has no calibration.md.",
    .advice = "Describe your calibration and quantisation in documentation/calibration.md.",
    .clutter = true};

inline const Rule submitterCode{.id = "submitter.code",
                                .scope = RuleScope::Submitter,
                                .kind = FaultKind::Packaging,
                                .description = "The source code's folder is absent.",
                                .advice = "Add the code that produced the results."};

inline const Rule systemUnused{.id = "system.unused",
                               .scope = RuleScope::Submitter,
                               .kind = FaultKind::Packaging,
                               .description = "A system is described, or has settings, but has no results.",
                               .advice = "Remove it, or give it the name of its folder under results/.",
                               .clutter = true};

inline const Rule systemMissing{.id = "system.missing",
                                .scope = RuleScope::System,
                                .kind = FaultKind::Packaging,
                                .description = "A system has results but no description.",
                                .advice = "Add the description, named exactly as the system's folder under results/."};

inline const Rule systemField{.id = "system.field",
                              .scope = RuleScope::System,
                              .kind = FaultKind::Packaging,
                              .description = "A field of a system's description is absent, empty or wrong.",
                              .advice = "Correct the field in the system's description."};

inline const Rule modelUnknown{.id = "model.unknown",
                               .scope = RuleScope::Model,
                               .kind = FaultKind::Packaging,
                               .description =
                                   "A model's folder or mapping names no benchmark of this round and system type.",
                               .advice = "Rename the folder to the benchmark that was run."};

inline const Rule modelScenarios{.id = "model.scenarios",
                                 .scope = RuleScope::Model,
                                 .kind = FaultKind::Closed,
                                 .state = ResultState::Incomplete,
                                 .description = "A model lacks a required scenario, or has one that is not allowed.",
                                 .advice = "Run the missing scenario, or submit this model in the open division."};

inline const Rule modelEndpoints{.id = "model.endpoints",
                                 .scope = RuleScope::Result,
                                 .kind = FaultKind::Run,
                                 .state = ResultState::Failed,
                                 .description = "An endpoints result is given for a benchmark that needs LoadGen.",
                                 .advice = "Run this benchmark with LoadGen."};

inline const Rule scenarioName{.id = "scenario.name",
                               .scope = RuleScope::Result,
                               .kind = FaultKind::Packaging,
                               .description = "A scenario's folder has neither the usual spelling nor lower case.",
                               .advice = "Rename the folder."};

inline const Rule scenarioTwin{.id = "scenario.twin",
                               .scope = RuleScope::Result,
                               .kind = FaultKind::Packaging,
                               .description = "Two scenario folders differ only in letter case.",
                               .advice = "Keep the measured result and remove the other.",
                               .stricter = "Both checkers report the scenario twice."};

inline const Rule scenarioLeftover{.id = "scenario.leftover",
                                   .scope = RuleScope::Submitter,
                                   .kind = FaultKind::Review,
                                   .description = "Settings or compliance tests lie there for a result that does not.",
                                   .advice = "Remove the folder, unless its result was left out by mistake."};

inline const Rule fileMissing{.id = "file.missing",
                              .scope = RuleScope::Result,
                              .kind = FaultKind::Packaging,
                              .description = "A required file is absent, or README.md or user.conf is empty.",
                              .advice = "Copy it from the run that produced this result.",
                              .stricter = "The v6 checker does not ask for the summary logs."};

inline const Rule fileUnexpected{.id = "file.unexpected",
                                 .scope = RuleScope::Result,
                                 .kind = FaultKind::Packaging,
                                 .description = "A folder of logs holds a file that no check asks for. With power, and "
                                                "where compliance tests are compared, it is an error in every round.",
                                 .advice = "Move it out of this folder.",
                                 .clutter = true};

inline const Rule fileUnreadable{
    .id = "file.unreadable",
    .scope = RuleScope::Run,
    .kind = FaultKind::Packaging,
    .description = "A file that a check needs, or that MLCommons' checker opens, cannot be read or parsed.",
    .advice = "Copy the file again from where it was made.",
    .stricter = "The v5 checker skips other text at the top of a log. Both pass an unneeded mapping of any shape."};

inline const Rule fileEncoding{.id = "file.encoding",
                               .scope = RuleScope::Run,
                               .kind = FaultKind::Packaging,
                               .description = "A file is not plain UTF-8, so MLCommons' checker cannot read it.",
                               .advice = "Save it as UTF-8 without a byte-order mark."};

inline const Rule measurementFile{.id = "measurement.file",
                                  .scope = RuleScope::Result,
                                  .kind = FaultKind::Packaging,
                                  .description = "The measurement file is absent or has another round's name.",
                                  .advice = "Add the file that describes the weights and data types of this run."};

inline const Rule measurementField{.id = "measurement.field",
                                   .scope = RuleScope::Result,
                                   .kind = FaultKind::Packaging,
                                   .description = "A field of the measurement file is absent or empty.",
                                   .advice = "Fill in the field; write \"none\" where nothing applies."};

} // namespace assay::submission::rules
