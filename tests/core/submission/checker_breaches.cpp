// SPDX-License-Identifier: GPL-3.0-only
#include "tests/core/submission/breaches.h"

namespace assay::test {
namespace {

const std::string openRack = "open/Acme/results/rack";
const std::string openGraph = openRack + "/rgat/Offline";

/// Adds a sound open result before the edit.
std::function<void(B&)> withOpen(const std::function<void(B&)>& edit)
{
    return [=](B& b) {
        b.addSystem(openRack, "datacenter");
        b.addResult(openGraph);
        edit(b);
    };
}

std::function<void(B&)> renamedInOpen(const std::string& model, const std::string& name, const std::string& mapping)
{
    return [=](B& b) {
        b.addSystem(openRack, "datacenter,edge");
        const std::string result = fmt::format("{}/{}/Offline", openRack, model);
        const std::string renamed = fmt::format("{}/{}/Offline", openRack, name);
        b.addResult(result);
        if (b.settingsOf(result) != result) {
            b.move(std::string(submission::parentPath(b.settingsOf(result))),
                   std::string(submission::parentPath(b.settingsOf(renamed))));
            b.move("open/Acme/code/" + model, "open/Acme/code/" + name);
        }
        b.move(submission::joinPath(openRack, model), submission::joinPath(openRack, name));
        b.write("open/Acme/model_mapping.json", mapping);
    };
}

std::function<void(B&)> appended(const std::string& file, const std::string& text)
{
    return [=](B& b) { b.write(file, b.read(file) + text); };
}

std::function<void(B&)> written(const std::string& file, const std::string& text)
{
    return [=](B& b) { b.write(file, text); };
}

std::vector<Breach> unreadableBreaches()
{
    using namespace std::string_literals;
    const std::string utf16 = "\xFF\xFEP\0"s;
    return {
        {"file.unreadable", "a line without metadata", 1,
         appended(offline + runLog, ":::MLLOG {\"key\": \"note\", \"value\": 1}\n")},
        {"file.unreadable", "is_error as a number", 1,
         appended(offline + runLog, R"(:::MLLOG {"key": "note", "value": 1, "metadata": {"is_error": 1}})")},
        {"file.unreadable", "zeros after JSON", 3, appended(boxFile, "\0\0"s)},
        {"file.unreadable", "a cut test in open", 1, withOpen(written(openGraph + "/TEST01" + runLog, ":::MLLOG {")),
         "-E"},
        {"file.unreadable", "a folder for an unneeded verdict", 1,
         written(offline + "/TEST04/verify_accuracy.txt/x", "x"), "-E"},
        {"file.unreadable", "a folder for the mapping", 0, withOpen(written("open/Acme/model_mapping.json/x", "x"))},
        {"file.unreadable", "a second measurement file", 1,
         [](B& b) { b.write(b.settingsOf(offline) + "/box_old.json", ""); }, "E-"},
        {"file.encoding", "an unneeded verdict", 1, written(server + "/TEST01/verify_accuracy.txt", utf16), "-E"},
        {"file.encoding", "a mark before the name of the code", 3,
         [](B& b) {
             b.move(acme + "/code/resnet50", acme + "/code/vision");
             b.write(acme + "/code/resnet50", "\xEF\xBB\xBFvision\n");
         },
         "E "},
        {"file.encoding", "a sound unneeded verdict", 1, written(server + "/TEST01/verify_accuracy.txt", "TEST FAIL"),
         "--"},
    };
}

} // namespace

std::vector<Breach> checkerBreaches()
{
    const std::string figures = offline + "/accuracy/accuracy.txt";
    const auto before = [=](const std::string& line) {
        return [=](B& b) { b.write(figures, line + b.read(figures)); };
    };
    std::vector<Breach> breaches{
        {"model.unknown", "mapped to an alias", 1, renamedInOpen("resnet", "net", R"({"net": "resnet50"})")},
        {"model.unknown", "mapped to a benchmark", 1, renamedInOpen("resnet", "net", R"({"net": "resnet"})"), "--"},
        {"model.unknown", "a part of a name that only v6 knows", 1,
         renamedInOpen("llama3.1-405b", "llama3_1-405b-x", "{}"), "E-"},
        {"model.unknown", "the other suite in open", 1,
         withOpen([](B& b) { b.addResult(openRack + "/bert-99/Offline"); }), "E-"},
        {"perf.validity", "a result of 0", 1, logValue(server + runLog, "result_completed_tokens_per_second", 0)},
        {"perf.validity", "tokens without samples", 1,
         logValue(server + runLog, "result_completed_samples_per_sec", nullptr)},
        {"perf.validity", "a scenario in lower case", 1, logValue(offline + runLog, "effective_scenario", "offline")},
        {"perf.seeds", "as text", 1,
         [](B& b) {
             b.setLogValue(offline + runLog, "effective_qsl_rng_seed",
                           std::to_string(b.round().seeds.at("qsl_rng_seed")));
         }},
        {"perf.token-latency", "true as text", 1, logValue(server + runLog, "requested_use_token_latencies", "true")},
        {"perf.equal-issue", "2 for true", 1, logValue(server + runLog, "effective_sample_concatenate_permutation", 2)},
        {"perf.query-count", "no size in open", 1,
         withOpen(logValue(openGraph + runLog, "effective_samples_per_query", nullptr))},
        {"perf.token-latency", "Interactive without limits of its own", 1,
         withOpen([](B& b) { b.addResult(openRack + "/mixtral-8x7b/Interactive"); }), "E-"},
        {"perf.loadgen-error", "many long lines", 1,
         [](B& b) {
             for (int index = 0; index < 50; ++index) {
                 b.setLogValue(offline + runLog, fmt::format("error_{}", index), fmt::format("{:x<900}", index), true);
             }
         }},
        {"accuracy.metric", "a line of progress", 1, before("accuracy ...\n")},
        {"accuracy.metric", "an exponent before the figure", 1, before("accuracy=7.6e1\n")},
        {"accuracy.metric", "a line of progress in TEST01", 1,
         [](B& b) { differInTest01(b, "accuracy ...\naccuracy=76%\n"); }},
        {"compliance.failed", "a pass within a line", 1,
         [](B& b) {
             differInTest01(b, "accuracy=76%\n");
             b.write(b.testsOf(offline) + "/TEST01/verify_accuracy.txt", "NO TEST PASS\n");
         },
         "E-"},
        {"system.field", "power only as a list", 3, systemField("/system_power_only", Json::array({true})), "E-"},
        {"system.field", "all absent", 3, written(boxFile, "{}")},
        {"measurement.field", "types as a list, with power", 1,
         [](B& b) {
             const auto file =
                 b.settingsOf(llama + "/Offline") + (b.round().name == "v5.1" ? "/rack.json" : "/measurements.json");
             b.setJson(file, "/weight_data_types", Json::array({"int8"}));
         },
         "E-"},
    };
    std::ranges::move(unreadableBreaches(), std::back_inserter(breaches));
    return breaches;
}

} // namespace assay::test
