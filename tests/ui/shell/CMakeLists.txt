assay_test(test_ui_shell ui_test assay_ui_test_support)
add_dependencies(test_ui_shell assay)
target_compile_definitions(test_ui_shell PRIVATE ASSAY_WINDOW_PROGRAM="$<TARGET_FILE:assay>")
