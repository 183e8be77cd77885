// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/command.h"

#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "core/base/version.h"

#include <CLI/CLI.hpp>

#include <map>

namespace assay::cli {
namespace {

constexpr int couldNotRun = 2;

std::multimap<int, void (*)(Command&)>& registeredCommands()
{
    static std::multimap<int, void (*)(Command&)> commands;
    return commands;
}

/// Leaves out the C++ type of a positional argument and the lists of exclusions, which crowd out the descriptions.
class HelpFormatter : public CLI::Formatter {
public:
    std::string make_option_opts(const CLI::Option* option) const override
    {
        if (option->get_positional() || option->get_expected_max() == 0) {
            return {};
        }
        std::string value = option->get_type_name();
        if (value.starts_with(':')) {
            value.erase(0, 1);
        }
        if (option->get_expected_min() == 0) {
            value = "[" + value + "]";
        }
        return " " + value + (option->get_allow_extra_args() ? "..." : "");
    }

    std::string make_option_desc(const CLI::Option* option) const override
    {
        return option->get_description() + (option->get_required() && !option->get_positional() ? " (required)" : "");
    }
};

} // namespace

Option& Option::required()
{
    m_option->required();
    return *this;
}

Option& Option::valueName(const std::string& name)
{
    m_option->type_name(name);
    return *this;
}

Option& Option::oneOf(const std::vector<std::string>& choices)
{
    m_option->check(CLI::IsMember(choices))->type_name("");
    return *this;
}

Option& Option::excludes(const Option& other)
{
    m_option->excludes(other.m_option);
    return *this;
}

Command Command::subcommand(const std::string& name, const std::string& summary)
{
    m_app->require_subcommand(1);
    return {m_app->add_subcommand(name, summary)->require_subcommand(0, 0), m_shared};
}

Option Command::flag(const std::string& names, bool& target, const std::string& help)
{
    return Option(m_app->add_flag(names, target, help));
}

Option Command::option(const std::string& names, std::string& target, const std::string& help)
{
    return Option(m_app->add_option(names, target, help));
}

Option Command::option(const std::string& names, std::optional<double>& target, const std::string& help)
{
    return Option(m_app->add_option_function<double>(names, [&target](double value) { target = value; }, help));
}

Option Command::option(const std::string& names, std::optional<std::int64_t>& target, const std::string& help)
{
    return Option(
        m_app->add_option_function<std::int64_t>(names, [&target](std::int64_t value) { target = value; }, help));
}

Option Command::option(const std::string& names, std::vector<std::string>& target, const std::string& help)
{
    return Option(m_app->add_option(names, target, help)->allow_extra_args(!names.starts_with('-')));
}

Option Command::listOption(const std::string& names, std::vector<std::string>& target, const std::string& help)
{
    return Option(m_app->add_option(names, target, help));
}

Option Command::optionalValue(const std::string& names, std::optional<std::string>& target, const std::string& help)
{
    const auto store = [&target](const CLI::results_t& values) {
        target = values.empty() ? std::string() : values.back();
        return true;
    };
    return Option(m_app->add_option(names, store, help)->expected(0, 1));
}

Option Command::outputOption(const std::string& names, std::string& target, const std::string& help)
{
    CLI::Option* option = m_app->add_option(names, target, help);
    m_shared->outputOptions.push_back(option);
    return Option(option);
}

Option Command::reportOption(const std::string& names, std::string& target, const std::string& help)
{
    CLI::Option* option = m_app->add_option(names, target, help)->type_name("FILE");
    m_shared->reportOptions.push_back(option);
    return Option(option);
}

void Command::run(Action action)
{
    m_app->callback([app = m_app, shared = m_shared, action = std::move(action)] {
        shared->chosen = [=] {
            std::vector<std::string> reports;
            std::vector<std::string> others;
            std::vector<std::string> outputs;
            for (const CLI::Option* option : app->get_options()) {
                auto& values = std::ranges::count(shared->reportOptions, option) > 0 ? reports : others;
                values.insert(values.end(), option->results().begin(), option->results().end());
                if (std::ranges::count(shared->outputOptions, option) > 0) {
                    outputs.insert(outputs.end(), option->results().begin(), option->results().end());
                }
            }
            checkReports(reports, others, outputs);
            return action();
        };
    });
}

Registration::Registration(int place, void (*declare)(Command&))
{
    registeredCommands().emplace(place, declare);
}

int runCommandLine(int argc, char** argv)
{
    CLI::App app("Checks and fixes MLPerf Inference submissions, and compares feature-map dumps.", "assay-cli");
    app.formatter(std::make_shared<HelpFormatter>());
    app.set_version_flag("--version", "assay-cli " + std::string(version()));
    app.footer("Exit status: 0 nothing is wrong, 1 the input has errors, 2 the command could not do its job.");
    Command::Shared shared;
    Command program(&app, &shared);
    for (const auto& [place, declare] : registeredCommands()) {
        declare(program);
    }
    if (argc < 2) {
        printMessage(app.help());
        return couldNotRun;
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : couldNotRun;
    }

    const auto outcome =
        guarded(shared.chosen).and_then([](Outcome done) { return flushOutput().map([=] { return done; }); });
    if (!outcome) {
        printMessage("assay-cli: " + outcome.error().message());
        return couldNotRun;
    }
    return static_cast<int>(*outcome);
}

} // namespace assay::cli
