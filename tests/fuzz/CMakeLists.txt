# With ASSAY_FUZZ each of these is a libFuzzer program. Without it they are only compiled, so that they stay in step.
function(assay_fuzzer target source library)
    if(ASSAY_FUZZ)
        add_executable(${target} ${source})
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${target} OBJECT ${source})
    endif()
    target_link_libraries(${target} PRIVATE assay_options ${library})
endfunction()

assay_fuzzer(fuzz-dump dump.cpp assay_tensors)
assay_fuzzer(fuzz-loadgen-log loadgen_log.cpp assay_submission)
assay_fuzzer(fuzz-pairing-files pairing_files.cpp assay_compare)
