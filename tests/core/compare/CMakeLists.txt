assay_test(test_compare test assay_compare assay_tensors_fixture hwy::hwy)
