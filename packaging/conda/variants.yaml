c_compiler_version: ["14"]
cxx_compiler_version: ["14"]
# The oldest glibc that the package and the bundle run on: that of RHEL 8 and Debian 10.
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
