assay_test(test_cli_coverage test)
add_dependencies(test_cli_coverage assay-cli)
