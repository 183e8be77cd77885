// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/json_shape.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

std::string_view kindOf(const Json& value)
{
    return value.is_object()           ? "an object"
           : value.is_array()          ? "a list"
           : value.is_string()         ? "text"
           : value.is_number_integer() ? "a whole number"
           : value.is_number()         ? "a number"
           : value.is_boolean()        ? "a truth value"
                                       : "null";
}

std::optional<Misfit> misfitAt(const Json& value, const Json& shape, const std::string& path, const std::string& key)
{
    if (shape.is_null() || (shape.is_number_float() && value.is_number())) {
        return std::nullopt;
    }
    if (kindOf(value) != kindOf(shape)) {
        return Misfit{key, fmt::format("gives {} as {} where {} belongs", path, kindOf(value), kindOf(shape))};
    }
    std::optional<Misfit> misfit;
    if (shape.is_array() && !shape.empty()) {
        for (std::size_t index = 0; !misfit && index < value.size(); ++index) {
            misfit = misfitAt(value[index], shape[0], fmt::format("{}[{}]", path, index), key);
        }
    } else if (shape.is_object()) {
        for (auto member = shape.begin(); !misfit && member != shape.end(); ++member) {
            const bool optional = member.key().ends_with('?');
            const std::string name = member.key().substr(0, member.key().size() - (optional ? 1 : 0));
            const std::string inner = path.empty() ? name : fmt::format("{}.{}", path, name);
            const auto found = value.find(name);
            if (found != value.end() && !(optional && found->is_null())) {
                misfit = misfitAt(*found, *member, inner, name);
            } else if (!optional) {
                misfit = Misfit{key, "lacks " + inner};
            }
        }
    }
    return misfit;
}

} // namespace

std::optional<Misfit> findMisfit(const Json& value, const Json& shape)
{
    return misfitAt(value, shape, "", "");
}

} // namespace assay::submission
