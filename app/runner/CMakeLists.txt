# The programs look for the runner and for ONNX Runtime in ../lib/assay, in the build folder and when installed.
set(built ${PROJECT_BINARY_DIR}/lib/assay)
cmake_path(SET installed NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/assay)

add_executable(assay-runner)
assay_sources(assay-runner app assay_base)
set_target_properties(assay-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${built})
install(TARGETS assay-runner DESTINATION ${installed})

option(ASSAY_SHIP_RUNTIME "Install ONNX Runtime with Assay; without it, the system's is used" ON)
if(NOT ASSAY_SHIP_RUNTIME)
    return()
endif()
set(ASSAY_ONNXRUNTIME "" CACHE FILEPATH "The ONNX Runtime library to ship; by default the one that ./dev fetches")
set(library ${ASSAY_ONNXRUNTIME})
if(NOT library)
    set(fetcher ${PROJECT_SOURCE_DIR}/tools/fetch_runtime.sh)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${fetcher})
    execute_process(COMMAND ${fetcher} --where ${CMAKE_SYSTEM_PROCESSOR}
        OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(library)
    # It need not be there yet: the build needs nothing from it.
    file(REAL_PATH ${library} library)
    file(MAKE_DIRECTORY ${built})
    file(CREATE_LINK ${library} ${built}/libonnxruntime.so.1 SYMBOLIC)
    install(FILES ${library} DESTINATION ${installed} RENAME libonnxruntime.so.1 OPTIONAL)
endif()
