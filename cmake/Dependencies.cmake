# What more than one folder needs. A library that only one folder uses is found in that folder.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent)
if(ASSAY_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg Charts)
endif()
if(ASSAY_TESTS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
    # These definitions differ from folder to folder, which would rule out one precompiled header for all tests.
    get_target_property(definitions Qt6::Test INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX QT_TESTCASE_)
    set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
    find_package(rapidcheck REQUIRED)
endif()
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(hwy REQUIRED)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # The kernels keep vectors in structs, which SVE's vectors do not allow. Every such processor has NEON too.
    set_property(TARGET hwy::hwy APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
        "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
find_package(PkgConfig REQUIRED)
# ONNX's package file uses Protobuf's targets without finding them. Only Protobuf's own package file knows what its
# newer releases link with, but Debian 12 does not have that file.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
endif()
find_package(ONNX REQUIRED)
if(NOT TARGET onnx) # Newer releases name their targets differently.
    add_library(onnx INTERFACE IMPORTED)
    target_link_libraries(onnx INTERFACE ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf)
endif()

find_program(ASSAY_CCACHE ccache)
if(ASSAY_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # These settings let precompiled headers be cached, and let checkouts in different folders share the cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
        CCACHE_INODECACHE=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        ${ASSAY_CCACHE})
endif()
