assay_test(test_cli_compare test assay_tensors_fixture ZLIB::ZLIB)
add_dependencies(test_cli_compare assay-cli)
