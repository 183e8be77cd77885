// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/system_process.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>

namespace assay::sys {
namespace {

void forbidSockets()
{
    std::array<sock_filter, 4> steps{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                      {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, SYS_socket},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EACCES},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
    const sock_fprog filter{static_cast<unsigned short>(steps.size()), steps.data()};
    ::prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL);
    ::prctl(PR_SET_SECCOMP, static_cast<unsigned long>(SECCOMP_MODE_FILTER), &filter);
}

void limitMemory()
{
#ifndef __SANITIZE_ADDRESS__ // It reserves terabytes.
    if (rlimit limit{}; ::getrlimit(RLIMIT_DATA, &limit) == 0) {
        const auto memory = static_cast<rlim_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE);
        limit.rlim_cur = std::min(limit.rlim_cur, memory / 10 * 9);
        ::setrlimit(RLIMIT_DATA, &limit);
    }
#endif
    append(Descriptor(::open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC)), "1000");
}

} // namespace

fs::path programPath()
{
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown);
}

void confineThisProcess()
{
    ::prctl(PR_SET_PDEATHSIG, static_cast<unsigned long>(SIGKILL));
    const rlimit noCoreFile{};
    ::setrlimit(RLIMIT_CORE, &noCoreFile);
    limitMemory();
    forbidSockets();
}

} // namespace assay::sys
