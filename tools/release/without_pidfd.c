// SPDX-License-Identifier: GPL-3.0-only
// Preloaded into Arm programs under qemu 7, which can wait on a process descriptor but cannot make one. Qt takes the
// first as proof of the second, and then starts no process. This hides the first, as an older kernel would.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/wait.h>
#include <stdlib.h>
#include <sys/syscall.h>

long syscall(long number, long a, long b, long c, long d, long e, long f)
{
    if (number == SYS_waitid && (int)a == P_PIDFD) {
        errno = EINVAL;
        return -1;
    }
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    return real(number, a, b, c, d, e, f);
}

// The programs that an Arm program starts may be this machine's own.
__attribute__((constructor)) static void stayHere(void)
{
    unsetenv("LD_PRELOAD");
}
