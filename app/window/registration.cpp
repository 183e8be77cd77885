// SPDX-License-Identifier: GPL-3.0-only
#include "app/window/registration.h"

#include <map>

namespace assay::window {
namespace {

std::multimap<int, Registration::Create>& registered()
{
    static std::multimap<int, Registration::Create> all;
    return all;
}

} // namespace

Registration::Registration(int place, Create create)
{
    registered().emplace(place, create);
}

std::vector<ui::Workspace*> createWorkspaces(const Launch& launch)
{
    std::vector<ui::Workspace*> workspaces;
    for (const auto& [place, create] : registered()) {
        workspaces.push_back(create(launch));
    }
    return workspaces;
}

} // namespace assay::window
