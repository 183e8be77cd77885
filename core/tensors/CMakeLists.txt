pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
assay_core_library(assay_tensors assay_base)
target_link_libraries(assay_tensors PRIVATE hwy::hwy LibArchive::LibArchive PkgConfig::deflate PkgConfig::isal ZLIB::ZLIB)
