assay_test(test_cli_reports test)
add_dependencies(test_cli_reports assay-cli)
