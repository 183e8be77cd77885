find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
assay_core_library(assay_submission assay_base)
target_link_libraries(assay_submission PRIVATE
    assay_tensors LibArchive::LibArchive OpenSSL::Crypto PkgConfig::isal simdjson::simdjson yaml-cpp)
assay_embed(assay_submission rounds)
