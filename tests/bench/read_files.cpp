// SPDX-License-Identifier: GPL-3.0-only
// Usage: read-files THREADS PATH...
// Reads every file at or below the paths once and does nothing else: the floor for any tool that looks at them.
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t pieceBytes = 16 << 20;

struct Piece {
    fs::path file;
    std::uintmax_t offset = 0;
};

void addPieces(const fs::path& file, std::vector<Piece>& pieces)
{
    for (std::uintmax_t offset = 0, size = fs::file_size(file); offset < size; offset += pieceBytes) {
        pieces.push_back({file, offset});
    }
}

std::uintmax_t readPiece(const Piece& piece, std::vector<char>& block)
{
    const int file = ::open(piece.file.c_str(), O_RDONLY);
    std::uintmax_t done = 0;
    for (auto got = static_cast<ssize_t>(block.size()); done < pieceBytes && got == std::ssize(block);) {
        got = ::pread(file, block.data(), block.size(), static_cast<off_t>(piece.offset + done));
        done += got > 0 ? got : 0;
    }
    ::close(file);
    return done;
}

} // namespace

int main(int argc, char** argv)
{
    std::vector<Piece> pieces;
    for (int i = 2; i < argc; ++i) {
        if (!fs::is_directory(argv[i])) {
            addPieces(argv[i], pieces);
            continue;
        }
        for (const auto& entry : fs::recursive_directory_iterator(argv[i])) {
            if (!entry.is_symlink() && entry.is_regular_file()) {
                addPieces(entry.path(), pieces);
            }
        }
    }
    std::atomic<std::size_t> next = 0;
    std::atomic<std::uintmax_t> total = 0;
    std::vector<std::jthread> threads(argc > 1 ? std::stoul(argv[1]) : 1);
    for (auto& thread : threads) {
        thread = std::jthread([&] {
            std::vector<char> block(128 << 10);
            for (std::size_t i = next++; i < pieces.size(); i = next++) {
                total += readPiece(pieces[i], block);
            }
        });
    }
    threads.clear();
    std::printf("%ju bytes\n", total.load());
}
