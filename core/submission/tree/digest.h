// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace assay::submission {

/// A checksum of bytes that come in blocks.
class Digest {
public:
    enum class Algorithm { Sha1, Sha256 };

    explicit Digest(Algorithm algorithm);
    void add(std::string_view bytes);
    /// In lower-case hex. Call it once.
    std::string finish();

    static std::string of(Algorithm algorithm, std::string_view bytes);

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_context;
};

} // namespace assay::submission
