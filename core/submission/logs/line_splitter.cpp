// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/line_splitter.h"

#include "core/base/result.h"
#include "core/base/text.h"

namespace assay::submission {

void LineSplitter::add(std::string_view block)
{
    for (auto end = block.find('\n'); end != std::string_view::npos; end = block.find('\n')) {
        if (m_lineBytes == 0 && end <= m_maxLineBytes) {
            deliver(block.substr(0, end));
        } else {
            carry(block.substr(0, end));
            finish();
        }
        block.remove_prefix(end + 1);
    }
    carry(block);
}

void LineSplitter::finish()
{
    if (m_lineBytes > 0) {
        deliver(m_carried);
        m_carried.clear();
        m_lineBytes = 0;
        m_abridged = false;
    }
}

void LineSplitter::carry(std::string_view part)
{
    m_lineBytes += part.size();
    if (m_lineBytes > m_maxLineBytes) {
        throw Failure(Error{.cause = "the line is longer than the limit of " + formatBytes(m_maxLineBytes),
                            .line = m_number + 1});
    }
    const std::size_t toStart = std::min(part.size(), keptAtEachEnd - std::min(keptAtEachEnd, m_carried.size()));
    m_carried += part.substr(0, toStart);
    part.remove_prefix(toStart);
    if (m_endsSuffice != nullptr && part.size() > keptAtEachEnd && (m_abridged || m_endsSuffice(m_carried))) {
        m_abridged = true;
        m_carried.resize(keptAtEachEnd);
        part.remove_prefix(part.size() - keptAtEachEnd);
    }
    m_carried += part;
}

void LineSplitter::deliver(std::string_view text)
{
    if (text.ends_with('\r')) {
        text.remove_suffix(1);
    }
    m_number += m_number < std::numeric_limits<int>::max() - 1 ? 1 : 0;
    m_sink({text, m_number, m_abridged});
}

} // namespace assay::submission
