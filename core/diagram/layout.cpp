// SPDX-License-Identifier: GPL-3.0-only
#include "core/diagram/diagram.h"

#include <algorithm>

namespace assay::diagram {
namespace {

/// A link that passes more rows than this is a stub, which also bounds the bends of one link.
constexpr std::size_t longestLink = 40;
/// A box with more links than this to later rows than the next feeds everything, as a mask does.
constexpr std::ptrdiff_t mostFarLinks = 4;
constexpr double boxRoom = Diagram::boxWidth + 24;
constexpr double linkRoom = 14;

/// A box, or a link on its way through a row.
struct Slot {
    double wanted = 0;
    double room = 0;
    double* x = nullptr;
};

/// Each box lies below all that feed it. One that nothing feeds lies just above its first use.
std::vector<std::size_t> rowsOf(const Diagram& diagram)
{
    std::vector<std::size_t> rows(diagram.boxes.size());
    for (const Link& link : diagram.links) {
        rows[link.to] = std::max(rows[link.to], rows[link.from] + 1);
    }
    for (std::size_t box = 0; box < rows.size(); ++box) {
        if (const Box& source = diagram.boxes[box]; source.incoming.empty() && !source.outgoing.empty()) {
            const auto rowReached = [&](std::size_t link) { return rows[diagram.links[link].to]; };
            rows[box] = rowReached(std::ranges::min(source.outgoing, {}, rowReached)) - 1;
        }
    }
    return rows;
}

void markStubs(Diagram& diagram, const std::vector<std::size_t>& rows)
{
    const auto passed = [&](std::size_t link) {
        return rows[diagram.links[link].to] - rows[diagram.links[link].from] - 1;
    };
    for (const Box& box : diagram.boxes) {
        const bool feedsAll =
            std::ranges::count_if(box.outgoing, [&](std::size_t link) { return passed(link) > 0; }) > mostFarLinks;
        for (const std::size_t link : box.outgoing) {
            diagram.links[link].stub = passed(link) > (feedsAll ? 0 : longestLink);
            diagram.links[link].bends.resize(diagram.links[link].stub ? 0 : passed(link));
        }
    }
}

/// Moves the slots apart as little as will do: those that collide become a block, which centres on their wishes.
void spread(std::vector<Slot>& slots)
{
    struct Block {
        std::size_t count;
        double room;
        double leftSum; ///< Of the left edges that would grant each member's wish.

        double left() const { return leftSum / double(count); }
    };
    std::ranges::stable_sort(slots, {}, &Slot::wanted);
    std::vector<Block> blocks;
    for (const Slot& slot : slots) {
        Block block{1, slot.room, slot.wanted - slot.room / 2};
        for (; !blocks.empty() && blocks.back().left() + blocks.back().room > block.left(); blocks.pop_back()) {
            const Block& before = blocks.back();
            block = {before.count + block.count, before.room + block.room,
                     before.leftSum + block.leftSum - double(block.count) * before.room};
        }
        blocks.push_back(block);
    }
    auto slot = slots.begin();
    for (const Block& block : blocks) {
        double left = block.left();
        for (std::size_t member = 0; member < block.count; ++member, ++slot) {
            *slot->x = left + slot->room / 2;
            left += slot->room;
        }
    }
}

/// Where a link was in the row before its bend of that number.
double xBefore(const Diagram& diagram, const Link& link, std::size_t bend)
{
    return bend == 0 ? diagram.boxes[link.from].centre.x : link.bends[bend - 1].x;
}

/// Below the mean of what feeds it.
double wantedX(const Diagram& diagram, const Box& box)
{
    double sum = 0;
    int count = 0;
    for (const std::size_t index : box.incoming) {
        if (const Link& link = diagram.links[index]; !link.stub) {
            sum += xBefore(diagram, link, link.bends.size());
            ++count;
        }
    }
    return count == 0 ? 0 : sum / count;
}

} // namespace

void layOut(Diagram& diagram)
{
    const std::vector<std::size_t> rows = rowsOf(diagram);
    markStubs(diagram, rows);
    std::vector<std::vector<Box*>> boxesIn(rows.empty() ? 0 : std::ranges::max(rows) + 1);
    std::vector<std::vector<Link*>> linksIn(boxesIn.size());
    for (std::size_t box = 0; box < rows.size(); ++box) {
        boxesIn[rows[box]].push_back(&diagram.boxes[box]);
    }
    for (Link& link : diagram.links) {
        for (std::size_t bend = 0; bend < link.bends.size(); ++bend) {
            linksIn[rows[link.from] + 1 + bend].push_back(&link);
        }
    }
    std::vector<Slot> slots;
    for (std::size_t row = 0; row < boxesIn.size(); ++row) {
        const double y = double(row) * Diagram::rowHeight;
        slots.clear();
        for (Box* box : boxesIn[row]) {
            box->centre.y = y;
            slots.push_back({wantedX(diagram, *box), boxRoom, &box->centre.x});
        }
        for (Link* link : linksIn[row]) {
            const std::size_t bend = row - rows[link->from] - 1;
            link->bends[bend].y = y;
            slots.push_back({xBefore(diagram, *link, bend), linkRoom, &link->bends[bend].x});
        }
        spread(slots);
    }
}

} // namespace assay::diagram
