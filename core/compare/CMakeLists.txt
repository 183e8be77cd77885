find_package(PNG REQUIRED)
assay_core_library(assay_compare assay_tensors assay_graph)
target_link_libraries(assay_compare PRIVATE hwy::hwy PNG::PNG)
