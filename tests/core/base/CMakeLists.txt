assay_test(test_base test assay_base)
