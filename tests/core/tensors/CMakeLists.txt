assay_test(test_tensors test assay_tensors_fixture hwy::hwy)
