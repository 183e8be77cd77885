assay_test(test_cli_thresholds test)
add_dependencies(test_cli_thresholds assay-cli)
