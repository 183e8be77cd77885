// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace assay::cli {

/// A command returns one of these, or an Error, which is printed and gives exit status 2.
enum class Outcome { Sound = 0, HasErrors = 1 };

/// Further demands on an option that has been declared.
class Option {
public:
    explicit Option(CLI::Option* option) : m_option(option) {}

    Option& required();
    /// What --help calls the value, such as FILE.
    Option& valueName(const std::string& name);
    Option& oneOf(const std::vector<std::string>& choices);
    Option& excludes(const Option& other);

private:
    CLI::Option* m_option;
};

/// Declares a command's arguments. It fronts CLI11, whose header takes ten seconds to compile in each file.
/// `names` is "-r,--reference" for an option and "TREE" for a positional argument. Targets must outlive the parse:
/// keep them in a shared struct that the function given to run() captures.
class Command {
public:
    using Action = std::function<Result<Outcome>()>;

    /// What all commands of one program share.
    struct Shared {
        Action chosen;
        std::vector<const CLI::Option*> reportOptions;
        std::vector<const CLI::Option*> outputOptions;
    };

    Command(CLI::App* app, Shared* shared) : m_app(app), m_shared(shared) {}

    Command subcommand(const std::string& name, const std::string& summary);
    Option flag(const std::string& names, bool& target, const std::string& help);
    Option option(const std::string& names, std::string& target, const std::string& help);
    Option option(const std::string& names, std::optional<double>& target, const std::string& help);
    Option option(const std::string& names, std::optional<std::int64_t>& target, const std::string& help);
    /// May be given many times, with one value each; a positional one takes all that are left.
    Option option(const std::string& names, std::vector<std::string>& target, const std::string& help);
    /// As above, but each use takes any number of values.
    Option listOption(const std::string& names, std::vector<std::string>& target, const std::string& help);
    /// An option whose value may be left out, which gives an empty string.
    Option optionalValue(const std::string& names, std::optional<std::string>& target, const std::string& help);
    /// An option that names a file that the command makes, and that no report may therefore take.
    Option outputOption(const std::string& names, std::string& target, const std::string& help);
    /// An option that names a file to write. For ReportFiles.
    Option reportOption(const std::string& names, std::string& target, const std::string& help);

    /// What to do when the user chooses this command.
    void run(Action action);

private:
    CLI::App* m_app;
    Shared* m_shared;
};

/// Each command's file has one of these at namespace scope. --help lists the commands by rising `place`.
struct Registration {
    Registration(int place, void (*declare)(Command& program));
};

/// Parses the arguments, runs the chosen command and returns the exit status.
int runCommandLine(int argc, char** argv);

} // namespace assay::cli
