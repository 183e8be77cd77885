assay_test(test_graph test assay_graph_fixture)
