// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <array>
#include <stdexcept>

namespace assay::submission {
namespace {

void requireOpenSsl(bool succeeded)
{
    if (!succeeded) {
        throw std::runtime_error("OpenSSL could not work out a checksum");
    }
}

EVP_MD_CTX* newDigestContext()
{
    // OpenSSL would otherwise clean up at exit before the pools' threads, which hold state of its own, have ended.
    static const bool started = OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr) == 1;
    requireOpenSsl(started);
    return EVP_MD_CTX_new();
}

} // namespace

Digest::Digest(Algorithm algorithm) : m_context(newDigestContext(), EVP_MD_CTX_free)
{
    const EVP_MD* method = algorithm == Algorithm::Sha1 ? EVP_sha1() : EVP_sha256();
    requireOpenSsl(m_context && EVP_DigestInit_ex(m_context.get(), method, nullptr) == 1);
}

void Digest::add(std::string_view bytes)
{
    requireOpenSsl(EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size()) == 1);
}

std::string Digest::finish()
{
    std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
    unsigned length = 0;
    requireOpenSsl(EVP_DigestFinal_ex(m_context.get(), bytes.data(), &length) == 1);
    return fmt::format("{:02x}", fmt::join(bytes.begin(), bytes.begin() + length, ""));
}

std::string Digest::of(Algorithm algorithm, std::string_view bytes)
{
    Digest digest(algorithm);
    digest.add(bytes);
    return digest.finish();
}

} // namespace assay::submission
