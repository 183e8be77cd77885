# The kinds of target that the project has. Each takes all sources at and below its folder.

add_library(assay_options INTERFACE)
target_include_directories(assay_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(assay_options INTERFACE QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII QT_NO_FOREACH)
# Contraction into FMA would make figures depend on the processor. g++ 12 raises -Wrestrict inside std::string.
target_compile_options(assay_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${ASSAY_WERROR}>:-Werror>)
target_link_options(assay_options INTERFACE LINKER:--as-needed)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # Programs share precompiled headers with libraries, so they need the same flag. On x86-64, Qt already adds it.
    set(CMAKE_CXX_COMPILE_OPTIONS_PIE -fPIC)
endif()

# Code that waits for the user gains nothing from -O2, and tests gain nothing from optimising at all.
set(ASSAY_LIGHT_OPTIMISATION $<$<CONFIG:Release>:-O1>)
set(ASSAY_NO_OPTIMISATION -O0)

# assay_precompile(<kind> HEADERS ... [OPTIONS ...] [LINKS ...]): headers compiled once for all targets of a kind.
function(assay_precompile kind)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;OPTIONS;LINKS")
    add_library(assay_${kind}_options INTERFACE)
    target_compile_options(assay_${kind}_options INTERFACE ${arg_OPTIONS})
    target_link_libraries(assay_${kind}_options INTERFACE assay_options fmt::fmt tl::expected ${arg_LINKS})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(assay_${kind}_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(assay_${kind}_headers PRIVATE assay_${kind}_options)
    target_precompile_headers(assay_${kind}_headers PRIVATE <algorithm> <filesystem> <functional> <map> <memory>
        <mutex> <optional> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> <tl/expected.hpp>
        ${arg_HEADERS})
endfunction()

assay_precompile(core LINKS Qt6::Core HEADERS <nlohmann/json.hpp>)
assay_precompile(app OPTIONS ${ASSAY_LIGHT_OPTIMISATION} LINKS Qt6::Core HEADERS <nlohmann/json.hpp>)
if(ASSAY_WINDOW)
    assay_precompile(ui OPTIONS ${ASSAY_LIGHT_OPTIMISATION} LINKS Qt6::Widgets Qt6::Concurrent
        HEADERS <QAbstractItemView> <QAction> <QApplication> <QBoxLayout> <QFutureWatcher> <QKeyEvent> <QLabel>
                <QPainter> <QPushButton> <QWidget>)
endif()
if(ASSAY_TESTS)
    assay_precompile(test OPTIONS ${ASSAY_NO_OPTIMISATION} LINKS Qt6::Test HEADERS <QTest> <nlohmann/json.hpp>)
    if(ASSAY_WINDOW)
        assay_precompile(ui_test OPTIONS ${ASSAY_NO_OPTIMISATION} LINKS Qt6::Test Qt6::Widgets Qt6::Concurrent
            HEADERS <QTest> <QAbstractItemView> <QApplication> <QFutureWatcher> <QLabel> <QPushButton>)
    endif()
endif()

# assay_sources(<target> <kind> <libraries>...): gives a target this folder's sources and the options of its kind.
function(assay_sources target kind)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    target_sources(${target} PRIVATE ${sources})
    target_link_libraries(${target} PRIVATE assay_${kind}_options PUBLIC ${ARGN})
    target_precompile_headers(${target} REUSE_FROM assay_${kind}_headers)
    # With CMAKE_UNITY_BUILD, the files of a folder are compiled as one. A file that includes itself once for each
    # instruction set stays alone, and g++ mishandles its changes of instruction set after a precompiled header.
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
        cmake_path(GET relative PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER "in_${folder}" group)
        file(STRINGS ${source} repeats REGEX "foreach_target[.]h")
        if(repeats)
            set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        else()
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    if(kind MATCHES "ui|test")
        set_target_properties(${target} PROPERTIES AUTOMOC ON)
    endif()
endfunction()

function(assay_core_library target)
    add_library(${target} STATIC)
    assay_sources(${target} core ${ARGN})
    set_property(GLOBAL APPEND PROPERTY ASSAY_CORE_LIBRARIES ${target})
endfunction()

function(assay_ui_library target)
    add_library(${target} STATIC)
    assay_sources(${target} ui ${ARGN})
    set_property(GLOBAL APPEND PROPERTY ASSAY_UI_LIBRARIES ${target})
endfunction()

# assay_embed(<target> <folder>): the files of resources/<folder>, readable as resource("<folder>/<name>").
function(assay_embed target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
    qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
endfunction()

set(ASSAY_TEST_SECONDS 900 CACHE STRING "After this long, a test program is taken to hang")

# One test program for a folder. <kind> is test or ui_test; see tests/support/test.h.
function(assay_test target kind)
    add_executable(${target} ${PROJECT_SOURCE_DIR}/tests/main.cpp)
    assay_sources(${target} ${kind} assay_test_support ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    add_test(NAME ${target} COMMAND ${target})
    set_tests_properties(${target} PROPERTIES TIMEOUT ${ASSAY_TEST_SECONDS})
endfunction()

# Adds each folder directly below <parent> that has a CMakeLists.txt.
function(assay_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()
