// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace assay::submission {

/// Calls `pair` for items of the two lists that have the same key, in their order, and takes them out of the lists.
/// `keyOf` gets an item and whether it is of the first list. An empty key pairs with nothing.
template <typename Item, typename KeyOf, typename Pair>
void pairUp(std::vector<const Item*>& first, std::vector<const Item*>& second, const KeyOf& keyOf, const Pair& pair)
{
    std::map<std::string, std::deque<std::size_t>> waiting;
    for (std::size_t index = 0; index < first.size(); ++index) {
        if (std::string key = keyOf(*first[index], true); !key.empty()) {
            waiting[std::move(key)].push_back(index);
        }
    }
    for (const Item*& item : second) {
        const auto found = waiting.empty() ? waiting.end() : waiting.find(keyOf(*item, false));
        if (found != waiting.end() && !found->second.empty()) {
            const Item*& partner = first[found->second.front()];
            found->second.pop_front();
            pair(*partner, *item);
            partner = item = nullptr;
        }
    }
    std::erase(first, nullptr);
    std::erase(second, nullptr);
}

} // namespace assay::submission
