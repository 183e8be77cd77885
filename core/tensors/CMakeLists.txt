find_package(hwy REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
assay_core_library(assay_tensors assay_base)
target_link_libraries(assay_tensors PRIVATE hwy::hwy LibArchive::LibArchive PkgConfig::deflate ZLIB::ZLIB)
