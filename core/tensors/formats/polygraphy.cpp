// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/tensors/containers/json_walk.h"
#include "core/tensors/damage.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/formats/stored_array.h"
#include "core/tensors/plain_text.h"
#include "core/tensors/views.h"

namespace assay::tensors {
namespace {

/// The JSON of a file with each array's base64 replaced by a number, which is its place in `arrays`.
class Skeleton {
public:
    struct Place {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    std::string text;
    std::vector<Place> arrays;

    void add(std::string_view block)
    {
        for (std::size_t at = 0; at < block.size(); ++at) {
            if (m_state != State::InArray) {
                addCharacter(block[at], m_offset + at);
            } else if (at = block.find('"', at); at == std::string_view::npos) {
                break;
            } else {
                arrays.back().size = m_offset + at - arrays.back().offset;
                m_state = State::Outside;
            }
        }
        m_offset += block.size();
        if (text.size() > limits::wholeFileBytes) {
            throwFailure("apart from its arrays it has more than the limit of {} bytes", limits::wholeFileBytes);
        }
    }

private:
    enum class State { Outside, InString, AfterBackslash, InArray };

    void addCharacter(char c, std::uint64_t offset)
    {
        if (m_state != State::Outside) {
            const bool escaped = m_state == State::AfterBackslash;
            m_state = !escaped && c == '"'    ? State::Outside
                      : !escaped && c == '\\' ? State::AfterBackslash
                                              : State::InString;
            text += c;
        } else if (c == '"' && (text.ends_with("\"array\":") || text.ends_with("\"tensor\":"))) {
            text += std::to_string(arrays.size());
            arrays.push_back({offset + 1});
            m_state = State::InArray;
        } else if (!contains(" \t\r\n", {&c, 1})) {
            m_state = c == '"' ? State::InString : State::Outside;
            text += c;
        }
    }

    State m_state = State::Outside;
    std::uint64_t m_offset = 0;
};

/// Each array is a whole file of NumPy's or torch's.
Layer embeddedLayer(const BytesPtr& base64, const Input& outer, Dump& dump)
{
    const Input input(base64Bytes(base64), outer.options, outer.progress);
    for (const Format* format : {&npyFormat, &torchZipFormat, &npzFormat, &torchLegacyFormat}) {
        if (!format->recognises(input)) {
            continue;
        }
        Dump inner = format->read(input);
        for (std::string& note : inner.notes) {
            addNote(dump, std::move(note));
        }
        if (inner.layers.size() == 1) {
            return std::move(inner.layers[0]);
        }
    }
    throwDamage("it is damaged: an output is not one array of NumPy's or torch's");
}

bool isPolygraphy(const Input& input)
{
    const std::string head = plainHead(*input.bytes).substr(0, Input::headBytes);
    return trimmed(head).starts_with('{') && contains(head, "\"lst\"");
}

/// The file is {"lst": [[runner, [{"outputs": {name: array}}, ...]], ...]}.
Dump readPolygraphy(const Input& input)
{
    const BytesPtr text = plainText(input.bytes, input.progress);
    Skeleton skeleton;
    forEachBlock(*text, input.progress, [&](std::string_view block) { skeleton.add(block); });
    Dump dump{.format = "Polygraphy"};
    std::string runner;
    std::pair<std::size_t, std::size_t> current{SIZE_MAX, 0};
    walkJson(skeleton.text, [&](const JsonLeaf& leaf) {
        const auto& path = leaf.path;
        if (path.size() == 3 && path[0].key == "lst" && path[2].index == 0) {
            runner = leaf.text;
        }
        if (path.size() < 7 || path[4].key != "outputs" || leaf.number.value_or(UINT64_MAX) >= skeleton.arrays.size() ||
            (path.back().key != "array" && path.back().key != "tensor")) {
            return;
        }
        input.progress.stopIfCancelled();
        if (const std::pair run(path[1].index, path[3].index); std::exchange(current, run) != run) {
            dump.runs.push_back({runner, static_cast<int>(run.second)});
        }
        const auto [offset, size] = skeleton.arrays[*leaf.number];
        const BytesPtr base64 = slice(text, offset, size);
        addLayer(dump, path[5].key, [&] { return embeddedLayer(base64, input, dump); });
        dump.layers.back().run = dump.runs.size() - 1;
    });
    return dump;
}

} // namespace

const Format polygraphyFormat{"", isPolygraphy, readPolygraphy};

} // namespace assay::tensors
