# Each source file is a program that the benchmarks beside it run.
add_executable(read-files read_files.cpp)
target_link_libraries(read-files PRIVATE assay_options pthread)

if(ASSAY_WINDOW)
    add_executable(window-steps window_steps.cpp)
    target_link_libraries(window-steps PRIVATE assay_ui_test_options assay_ui_test_support assay_ui_modelgraph)
    target_precompile_headers(window-steps REUSE_FROM assay_ui_test_headers)
    add_executable(window-stalls window_stalls.cpp)
    target_link_libraries(window-stalls PRIVATE assay_ui_test_options assay_ui_test_support assay_ui_submission)
    target_precompile_headers(window-stalls REUSE_FROM assay_ui_test_headers)
endif()
