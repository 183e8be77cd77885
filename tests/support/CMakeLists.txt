add_library(assay_test_support STATIC)
assay_sources(assay_test_support test assay_base)
target_compile_definitions(assay_test_support PRIVATE ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
