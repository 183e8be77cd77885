// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/html.h"

#include "core/base/version.h"

#include <QString>
#include <fmt/core.h>

namespace assay {
namespace {

constexpr std::string_view styleSheet = R"(
:root { color-scheme: light dark; --good: #1a7f37; --warning: #8a5a00; --error: #c62828; --muted: #5c6570;
        --accent: #0b62c4; --line: #d5d9de; --incomplete: #0a6aa8; --paperwork: #a82f8f; }
@media (prefers-color-scheme: dark) {
  :root { --good: #57c973; --warning: #e3b341; --error: #ff7b72; --muted: #9aa4af; --accent: #6cb2ff; --line: #3a4048;
          --incomplete: #62bdf5; --paperwork: #f08ad8; }
}
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; }
th, td { border-bottom: 1px solid var(--line); padding: .3rem .6rem; text-align: left; vertical-align: top; }
code, td { overflow-wrap: anywhere; }
a { color: var(--accent); }
svg, img { max-width: 100%; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.good { color: var(--good); } .warning { color: var(--warning); } .error { color: var(--error); }
.incomplete { color: var(--incomplete); } .paperwork { color: var(--paperwork); }
.muted { color: var(--muted); }
)";

} // namespace

std::string escapeHtml(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text)).toHtmlEscaped().toStdString();
}

std::string htmlPage(std::string_view title, std::string_view body)
{
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n{2}\n"
                       "<p class=\"muted\">Made by Assay {3}.</p>\n</body>\n</html>\n",
                       escapeHtml(title), styleSheet, body, version());
}

} // namespace assay
