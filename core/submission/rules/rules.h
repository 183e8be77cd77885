// SPDX-License-Identifier: GPL-3.0-only
#pragma once

// The rules that more than one file names. A rule that only its own check names may stand beside that check.
#include "core/submission/rules/packaging.h"
#include "core/submission/rules/review.h"
#include "core/submission/rules/runs.h"
