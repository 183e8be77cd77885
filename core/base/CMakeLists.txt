assay_core_library(assay_base nlohmann_json::nlohmann_json)
target_link_libraries(assay_base PRIVATE Qt6::Concurrent)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS ASSAY_VERSION="${PROJECT_VERSION}")
