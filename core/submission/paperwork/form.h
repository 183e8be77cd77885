// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/plan.h"
#include "core/submission/tree/entry.h"

/// The files that people write: a system's description, a result's measurement file, and the documents beside them.
namespace assay::submission {

struct FormField {
    std::string name;
    std::string value;
    bool required = false; ///< It may not be empty. The others need only be there.
    std::string explanation;
    std::string example;
    std::vector<std::string> choices; ///< Empty if it takes any text.
    bool edited = false;              ///< Saving leaves the others as the file has them by then.
};

/// A file of free text that the submission needs, such as README.md.
struct FormDocument {
    std::string path;
    std::string text;
    std::string explanation;
    std::string opened; ///< The text when the form was opened. It is saved only if it differs.
};

/// The paperwork of one system or one result, while it is filled in.
struct Form {
    /// Which results of a model saving changes.
    enum class Reach {
        One,
        All,        ///< The others get all fields that are filled in, and the documents that they lack.
        EditsToAll, ///< The others get only the fields that were set.
    };

    std::string subject;           ///< The system's or the result's folder under results/.
    std::string file;              ///< The description or the measurement file. It may be absent.
    std::vector<FormField> fields; ///< Required ones first.
    std::vector<FormDocument> documents;
    /// The fields of the file that the round does not ask for. Saving keeps them.
    std::vector<std::string> otherFields;
    Reach reach = Reach::One;

    bool describesSystem() const;
    bool isEdited() const;
    /// Ignores case. Null if there is none.
    FormField* field(std::string_view name);
    /// Fails, with the nearest name, if there is no such field.
    Result<> set(std::string_view name, std::string value);
};

/// The description of a system, or the measurement file of a result. It may be absent.
Entry formFileOf(const Submission& submission, const std::string& subject);
/// Fails if the file is there and holds no JSON object, since saving would lose it.
Result<Form> openForm(const Submission& submission, const std::string& subject);

/// A system, or with `model` one of its results, by the names of their folders. Without `scenario` it is all results.
struct FormName {
    std::string division; ///< May be empty if that leaves one system.
    std::string system;
    std::string model;
    std::string scenario;
};
Result<Form> findForm(const Submission& submission, const FormName& name);

/// Where in which form a finding can be mended.
struct FormPlace {
    std::string subject;
    std::string item; ///< A field's name or a document's path; empty for the first that is at fault.
};
std::optional<FormPlace> formPlaceOf(const Report& report, const Finding& finding);

/// The subjects of the other forms of this kind that `report` has, nearest first.
std::vector<std::string> formsToCopy(const Report& report, const Form& form);
/// Takes the fields that `source` has filled in, except those that say whose system it is. Returns how many changed.
std::size_t copyFields(Form& form, const Form& source);

/// What the checker would say of the file once it is saved: a message for each field at fault.
using FormFaults = std::map<std::string, Finding, std::less<>>;
Result<FormFaults> checkForm(const Submission& submission, const Form& form, Progress& progress);

/// Touches nothing on disk. All bytes of the file stay, except the values that changed and names in the wrong case.
Result<Plan> planForm(const Submission& submission, const Form& form, Progress& progress,
                      const FixOptions& options = {});

} // namespace assay::submission
