add_library(assay_test_support STATIC)
assay_sources(assay_test_support test assay_base)
set_source_files_properties(scratch.cpp PROPERTIES COMPILE_DEFINITIONS ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
